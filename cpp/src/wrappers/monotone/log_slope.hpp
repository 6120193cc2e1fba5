#pragma once

#include "estimators/estimator.hpp"
#include "wrappers/monotone/shape_spline.hpp"

namespace kernreg::monotone {

// At some increasing x, the average of the shape splines of every penalty, weighted by their marginal
// likelihood given the bins. `ends` are a guess at its first and last values, and `adjust` acts as on a
// bandwidth. Empty if none could be fitted.
Column fitLogSlope(const BinnedMeans& bins, Link link, double adjust, Values x, Values ends);

}  // namespace kernreg::monotone
