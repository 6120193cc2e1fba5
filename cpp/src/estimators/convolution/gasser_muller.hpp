#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The kernel convolved with the rows' steps, and the derivatives of that curve.
EstimatorPointer createGasserMuller(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
