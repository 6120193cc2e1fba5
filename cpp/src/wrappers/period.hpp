#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Winds x onto a circle. The inner estimator gets each row once, and finds the circle among the sample's
// facts.
EstimatorPointer wrapPeriod(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
