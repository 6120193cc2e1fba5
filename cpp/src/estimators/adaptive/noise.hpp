#pragma once

#include "estimators/adaptive/candidates.hpp"
#include "estimators/adaptive/dependence.hpp"

// Stage 4: the size of the noise along x.
namespace kernreg::adaptive {

// Variances are those of a row of average weight, and allow for serial correlation: an average over many runs
// of total precision P has variance `variance` / P.
struct Noise {
  Column variance;            // At each run, smoothed.
  Column ownVariance;         // From each run's own residuals, for the wild bootstrap.
  double intervalFactor = 1;  // Turns these into the variances that intervals use,
  double rowFactor = 1;       // and into those of a single new row.
  double correlation = 0;
  double pilotDf = 0;  // Of the fit whose residuals were used.
  double df = 0;       // How many residuals' worth `variance` rests on,
  double ownDf = 0;    // and a window's average of `ownVariance`.
};

Noise estimateNoise(const Design& design, const Candidate& pilot, const Dependence& dependence);

}  // namespace kernreg::adaptive
