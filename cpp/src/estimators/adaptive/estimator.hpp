#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The default curve.
EstimatorPointer createAdaptive(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
