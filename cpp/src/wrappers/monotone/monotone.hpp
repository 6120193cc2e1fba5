#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Makes a curve and its band increasing or decreasing:
//
//   1. nodes.hpp       chooses places that depend on the rows and the bandwidth alone, where the curve is
//   fitted
//   2. projection.hpp  finds the nearest curve that never turns back, and has no corners
//   3. log_slope.hpp   fits the default curve's bins with a spline whose log slope is smooth, to average with
//   it
//
// Cubics join the nodes, so a value does not depend on what else is asked for.
EstimatorPointer wrapMonotone(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
