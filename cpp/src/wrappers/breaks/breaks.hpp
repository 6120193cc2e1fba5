#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Fits the rows between each two `breaks` by themselves, and measures the jumps.
EstimatorPointer wrapBreaks(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

// The breaks that the options give or find, in increasing order.
struct Breaks {
  // As the caller has x, and along the axis of `data`. They differ on a log scale.
  std::vector<double> x;
  std::vector<double> cuts;
};

Breaks breaksOf(const Options& options, PreparedSample& data);

}  // namespace kernreg
