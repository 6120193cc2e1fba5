#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Cleveland's LOWESS, with the conventions of R's.
EstimatorPointer createLowess(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
