#pragma once

#include "numerics/simd.hpp"

namespace kernreg {

// What rows add to a local sum: their weight Σw, and Σwy. The two share a vector, so that one instruction
// serves both sides of the normal equations.
class Mass {
 public:
  Mass() = default;
  Mass(double weight, double weightedY) : lanes_{weight, weightedY} {}
  explicit Mass(Double2 lanes) : lanes_(lanes) {}

  static Mass ofRow(double weight, double y) { return Mass(weight * Double2{1, y}); }

  double weight() const { return lanes_[0]; }
  double weightedY() const { return lanes_[1]; }
  double meanY() const { return weightedY() / weight(); }
  Double2 lanes() const { return lanes_; }

  Mass& operator+=(Mass other) { return *this = *this + other; }
  Mass& operator*=(double factor) { return *this = *this * factor; }
  Mass& operator*=(Double2 factors) { return *this = *this * factors; }

  friend Mass operator+(Mass a, Mass b) { return Mass(a.lanes_ + b.lanes_); }
  friend Mass operator-(Mass a, Mass b) { return Mass(a.lanes_ - b.lanes_); }
  friend Mass operator*(Mass mass, double factor) { return Mass(mass.lanes_ * factor); }
  friend Mass operator*(double factor, Mass mass) { return mass * factor; }
  // For a factor that a loop already holds in both lanes.
  friend Mass operator*(Mass mass, Double2 factors) { return Mass(mass.lanes_ * factors); }
  friend Mass operator*(Double2 factors, Mass mass) { return mass * factors; }

 private:
  Double2 lanes_;
};

}  // namespace kernreg
