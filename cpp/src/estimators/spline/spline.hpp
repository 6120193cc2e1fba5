#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The cubic smoothing spline, with a knot at every x that can be told apart. Beyond the data it is a line.
EstimatorPointer createSpline(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
