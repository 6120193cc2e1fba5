#pragma once

#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {

// A row or a cluster of more leverage than this says nothing of its own variance.
inline constexpr double maxLeverage = 0.8;

// The sampling error of a local fit's estimate.
struct Uncertainty {
  double variance = 0;
  // Satterthwaite's degrees of freedom of `variance`.
  double df = 0;
  // The variance of one new row about the surface.
  double noise = 0;
  double noiseDf = 0;
  // 1/Σl²: a plain mean of this many rows would have the same variance.
  double rows = 0;
};

// The HC3 sandwich, from the residuals and leverages of the local fit itself. A row that the fit nearly
// passes through takes `pooledNoise()`.
Uncertainty uncertaintyOf(LocalFit& fit, FunctionRef<double()> pooledNoise);

}  // namespace kernreg::multivariate
