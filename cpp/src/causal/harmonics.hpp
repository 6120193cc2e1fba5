#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernreg/results.hpp"
#include "numerics/buffer.hpp"

namespace kernreg {

// A season as a Fourier series. Its terms are the cosine and the sine of each harmonic in turn.
struct Harmonics {
  double period = 0;
  int count = 0;
  // Of x's even grid in one period, or 0 if there is no such grid.
  double steps = 0;

  std::size_t terms() const { return 2 * static_cast<std::size_t>(count); }
  void evaluate(double x, bool temporal, std::span<double> values) const;
  // The cycle that begins at `firstX`.
  Season shape(Values coefficients, double firstX, bool temporal) const;
};

// As many as these increasing x can tell from one another and from a constant. That may be none.
Harmonics harmonicsFor(double period, Values x);

}  // namespace kernreg
