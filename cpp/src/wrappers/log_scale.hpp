#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Fits along log x. A slope or a density is still per unit of x.
EstimatorPointer wrapLogScale(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
