#pragma once

#include "kernreg/adaptive/blended_curve.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg::adaptive {

// An interval about a curve, which must outlive it. It takes the blend's shares as given, which makes the
// curve linear in y, and works from the weights that the runs then have.
class Band {
 public:
  // Fails if the data leave no residuals to judge the noise by.
  Band(const BlendedCurve& curve, const IntervalOptions& options);

  // Of the curve at x, with the allowance for bias.
  double standardError(double x) const;
  double halfWidth(double x) const;

 private:
  const BlendedCurve& curve_;
  bool prediction_;
  Buffer<Pair> errors_;  // At each knot: the standard errors of the curve and of its slope.
  double critical_;
};

}  // namespace kernreg::adaptive
