#pragma once

#include "estimators/estimator.hpp"

namespace kernreg {

// Those that `season` lists, shortest first and each once. Fails on a bad one.
std::vector<double> givenPeriods(const Options& options);

// Fits the curve to y less its seasons. Where there are none, it is the inner estimator itself.
EstimatorPointer wrapSeason(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner);

}  // namespace kernreg
