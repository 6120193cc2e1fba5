#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// A polynomial fitted by kernel-weighted least squares about each x.
EstimatorPointer createLocalPolynomial(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
