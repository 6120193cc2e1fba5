#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Σ w K((x − xᵢ)/h) / (h Σw), per unit of x, corrected at any bounds. The rows' y is not used.
EstimatorPointer createDensity(const ResolvedOptions& options, PreparedSample& data);

// The bounds of x that the caller gave, if any.
Bounds supportOf(const ResolvedOptions& options);

// Fails, naming the row, if an x of positive weight lies outside them.
void checkSupport(const ResolvedOptions& options, const Sample& sample);

}  // namespace kernreg
