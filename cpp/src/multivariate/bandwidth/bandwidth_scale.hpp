#pragma once

#include <algorithm>
#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg::multivariate {

// The variable θ in which one column's bandwidth is searched. It is logarithmic where the window is narrow,
// but linear in 1/h² as h → ∞ and in λ as λ → 0. On a purely logarithmic scale both ends are plateaus, which
// a search crawls across and cannot come back from.
struct BandwidthScale {
  int column = 0;
  bool isLevel = false;
  // A continuous column's spread, in the kernel's own widths; or the distance between levels.
  double unit = 1;
  double range = 1;

  double inverseBandwidth(double theta) const {
    return isLevel ? -2 * std::log(lambda(theta)) / unit : knee * std::sqrt(std::expm1(2 * theta)) / unit;
  }

  double theta(double inverseBandwidth) const {
    if (isLevel) return thetaOfLambda(std::exp(-inverseBandwidth * unit / 2));
    return std::log1p(square(inverseBandwidth * unit / knee)) / 2;
  }

  // d log(inverse bandwidth)/dθ
  double logSlope(double theta) const {
    if (!isLevel) return -1 / std::expm1(-2 * theta);
    return (lambda(theta) + lambdaKnee) / (lambda(theta) * std::log(lambda(theta)));
  }

  double lower() const { return isLevel ? thetaOfLambda(1e-9) : theta(1e-6 / range); }
  double upper() const { return isLevel ? thetaOfLambda(1 - 1e-9) : theta(1e3 / unit); }

  static double thetaOfLambda(double lambda) { return std::log1p(lambda / lambdaKnee); }
  static double lambda(double theta) { return lambdaKnee * std::expm1(theta); }

  // Where each scale turns from linear to logarithmic.
  static constexpr double knee = 0.5;
  static constexpr double lambdaKnee = 0.1;
};

}  // namespace kernreg::multivariate
