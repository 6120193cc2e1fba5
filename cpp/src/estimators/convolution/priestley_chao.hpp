#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Σ (xᵢ − xᵢ₋₁) K((x − xᵢ)/h) yᵢ / h. Corrected, K is replaced by the boundary kernel of mass 1 and
// first moment 0, which is a local line weighted by the spacings.
EstimatorPointer createPriestleyChao(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
