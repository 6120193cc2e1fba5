#pragma once

#include "estimators/quantile/curve.hpp"
#include "kernreg/options.hpp"

namespace kernreg::quantile_regression {

// An interval about a quantile curve, which must outlive it. The error is worked out in logits of the level
// and carried to y by the spread on each side (Woodruff 1952), so it reaches further where rows are sparser.
class Band {
 public:
  Band(const QuantileCurve& curve, const IntervalOptions& options);

  double criticalValue() const { return critical_; }
  // On the latent scale.
  Extent at(double x) const;

 private:
  // How many times greater the error is at x than at the bins about it.
  double widening(double x) const;

  const QuantileCurve& curve_;
  double critical_ = 0;
  // Standard errors.
  CubicInterpolant below_;
  CubicInterpolant above_;
};

}  // namespace kernreg::quantile_regression
