#pragma once

#include "estimators/spline/penalty.hpp"

namespace kernreg {

struct SplinePosterior {
  // At each target. The variances are for noise of variance 1, and empty unless asked for.
  Column means;
  Column variances;
  SplineTotals totals;
};

// The curve or its slope, per the range of x, at some increasing targets.
SplinePosterior posteriorAt(const SplinePoints& points, double lambda, int derivative, Values targets,
                            bool withVariances);

// The weight in the curve at x₀ of a unit of weight at each knot.
Column unitWeightsAt(const SplinePoints& points, double lambda, double x0);

// The curve at each knot, fitted without that knot.
Column leaveOneOutFits(const SplinePoints& points, double lambda);

}  // namespace kernreg
