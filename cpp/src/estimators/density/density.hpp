#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Σ w K((x − xᵢ)/h) / (h Σw), per unit of x. The rows must still be unsorted, and their y is not used.
EstimatorPointer createDensity(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
