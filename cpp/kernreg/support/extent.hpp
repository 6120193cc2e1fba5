#pragma once

#include "kernreg/support/buffer.hpp"
#include "kernreg/support/numbers.hpp"
#include "kernreg/support/simd.hpp"

namespace kernreg {

// The least and greatest of some values.
struct Extent {
  double least = infinity;
  double greatest = -infinity;

  double length() const { return greatest - least; }
  void include(double value) {
    least = value < least ? value : least;
    greatest = value > greatest ? value : greatest;
  }
};

// Both ends are NaN unless every value is finite.
Extent extentOf(Values values);

}  // namespace kernreg
