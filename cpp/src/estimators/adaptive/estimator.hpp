#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The default curve.
EstimatorPointer createAdaptive(const ResolvedOptions& options, PreparedSample& data);

// The family that was given or that trials imply. Under `bounds: "auto"`, 0s and 1s are binomial too.
Family familyOf(const ResolvedOptions& options, PreparedSample& data);

}  // namespace kernreg
