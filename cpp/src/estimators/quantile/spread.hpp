#pragma once

#include "estimators/quantile/binned.hpp"

namespace kernreg::quantile_regression {

// How fast the quantile moves with the logit of its level, at each bin. It is measured on each side apart,
// since in a skewed tail they differ (Siddiqui 1960).
struct Spread {
  Column below;
  Column above;
  Column mean;
  // The rough quantile from which both sides were measured.
  Column centre;
  // Of the estimate at one place.
  double df;
};

// From the residuals about a curve that has the quantile's shape, if not its height.
Spread spreadAbout(const Binned& data, double level, Values curve);

// `roundingShare` multiplies the usual rounding.
CheckLoss checkLossOf(const Binned& data, double level, const Spread& spread, double roundingShare = 1);

}  // namespace kernreg::quantile_regression
