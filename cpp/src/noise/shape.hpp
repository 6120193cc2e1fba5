#pragma once

#include "numerics/buffer.hpp"

namespace kernreg::noise {

// The distribution of the noise over its standard deviation, which prediction intervals follow. It is normal
// unless the residuals show otherwise, and then it is theirs.
class Shape {
 public:
  Shape() = default;
  // Each standardised residual counts so many times. They tell `designEffect` times less than independent
  // ones.
  Shape(Values residuals, Values counts, double designEffect);

  // How far an interval for a new row reaches on each side of the curve.
  struct Reach {
    double below;
    double above;
  };
  // `critical` is the level's critical value under normal noise. `variance` is the row's, and `ofCurve` the
  // curve's squared error.
  Reach reach(double level, double critical, double variance, double ofCurve) const;

 private:
  double evidenceAgainstNormal(double designEffect) const;
  double atRank(double rank) const;
  double quantileAt(double probability) const;

  Column sorted_;
  // How many observations come before each, and last their number.
  Column before_;
  // The weight that the residuals' own quantiles have.
  double ownShare_ = 0;
};

}  // namespace kernreg::noise
