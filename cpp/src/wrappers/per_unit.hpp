#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Gives derivatives per `per` of x.
EstimatorPointer wrapPerUnit(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
