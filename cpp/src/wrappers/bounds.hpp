#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// The bounds that were given as numbers, if any. Fails if the option is not valid.
std::optional<Bounds> givenBounds(const ResolvedOptions& options);

// Whether y piles up at an end of its range, from the distinct x that reach that end and those that lie
// between.
bool isPile(double atEnd, double between);

// Bends a value into the bounds, from `softness` inside them.
double within(Bounds bounds, double value, double softness);

// Keeps a curve and its intervals within `bounds`, and within the range of its family. Where there are none,
// or for a derivative, it is the inner estimator itself.
EstimatorPointer wrapBounds(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
