#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Maximises the kernel-weighted likelihood of a family over polynomials on the link's scale. Where no maximum
// exists, as under perfect separation, the degree drops until one does.
EstimatorPointer createLocalLikelihood(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
