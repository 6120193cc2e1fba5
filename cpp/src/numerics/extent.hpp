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
  // How far a value lies beyond the extent once that is widened by `margin` each way: 0, or signed.
  double excessOf(double value, double margin) const {
    return value - std::clamp(value, min - margin, max + margin);
  }
  void include(double value) {
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
};

// Both ends are NaN unless every value is finite.
Extent extentOf(Values values);

}  // namespace kernreg
