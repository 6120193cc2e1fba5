#pragma once

#include "numerics/buffer.hpp"
#include "numerics/numbers.hpp"
#include "numerics/simd.hpp"

namespace kernreg {

// The minimum and maximum of some values.
struct Extent {
  double min = infinity;
  double max = -infinity;

  double length() const { return max - min; }
  void include(double value) {
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
};

// Both ends are NaN unless every value is finite.
Extent extentOf(Values values);

}  // namespace kernreg
