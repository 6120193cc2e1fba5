#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Fits the curve to y less its seasons. Where there are none, it is the inner estimator itself.
EstimatorPointer wrapSeason(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
