#pragma once

#include "numerics/numbers.hpp"

// Cleveland's (1979) robustness weights.
namespace kernreg {

// A row this many median absolute residuals from the curve has no weight.
inline constexpr double bisquareCutoff = 6;

// Of a residual over the cutoff.
inline double bisquareWeight(double r) {
  return std::abs(r) < 1 ? square(1 - r * r) : 0;
}

}  // namespace kernreg
