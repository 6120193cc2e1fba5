#pragma once

#include "numerics/buffer.hpp"

namespace kernreg {

// A smooth curve through points, which between two of them stays between their values (Steffen 1990).
class CubicInterpolant {
 public:
  CubicInterpolant() = default;
  // x is increasing. With a period above 0 it lies within one turn, and the curve closes up.
  CubicInterpolant(Values x, Values y, double period = 0);

  // Beyond the points it is level. On a circle, x is within a turn of them all.
  double at(double x) const;

 private:
  Column x_;
  Column y_;
  Column slopes_;
};

}  // namespace kernreg
