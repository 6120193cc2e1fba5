#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The curve of the quantile at `options.level`: see model.hpp.
EstimatorPointer createQuantile(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
