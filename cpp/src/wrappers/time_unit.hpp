#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Refuses a bandwidth that is too short for any window to hold two dates, as when days were meant.
EstimatorPointer checkTimeUnit(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
