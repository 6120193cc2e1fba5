#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Keeps a curve and its intervals within `bounds`, and within the range of its family. Where there are none,
// or for a derivative, it is the inner estimator itself.
EstimatorPointer wrapBounds(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
