#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Fits the curve of the average label: to y less each row's effect.
EstimatorPointer wrapEffects(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
