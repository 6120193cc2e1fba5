#pragma once

#include <numeric>

#include "numerics/buffer.hpp"

namespace kernreg {

// The weighted mean of some values, and their standard deviation with divisor Σw.
struct Moments {
  double mean = 0;
  double spread = 0;

  // 0 for a constant column, which then drops out of every distance.
  double standardise(double value) const { return spread > 0 ? (value - mean) / spread : 0; }
};

inline double sumOf(Values values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Moments momentsOf(Values values, Values weights = {});

// Standardises in place, and returns the moments that were removed.
Moments standardise(std::span<double> values, Values weights = {});

}  // namespace kernreg
