#pragma once

#include "estimators/adaptive/candidates.hpp"

namespace kernreg::adaptive {

// The noise model, fitted to the candidates' residuals.
struct Noise {
  // The variance of each bin's y as it counts in a long average, which allows for dependence.
  Column variance;
  // The same from the bin's own residuals, for the wild bootstrap.
  Column ownVariance;
  // The variance of one new row of average weight.
  Column rowVariance;
  // The part of its change along x that the level accounts for.
  Column levelTrend;
  double inflation = 1;       // How many times serial correlation multiplies the variance of a long average.
  double designEffect = 1;    // The same for that and for noise that tied rows share.
  double correlation = 0;     // Between neighbouring distinct x.
  double intervalFactor = 1;  // What intervals multiply `variance` by.
  double pilotDf = 0;         // Of the fits whose residuals were used.
  double df = 0;              // How many residuals' worth `variance` rests on,
  double ownDf = 0;           // and a window's average of `ownVariance`.
  // The residuals' correlation between neighbours, in standard errors, whatever it is put down to.
  double autocorrelationScore = 0;

  void multiplyVariances(double factor);
};

// A piece of a larger sample takes the `shared` correlation, and as much of the variance as it lacks rows to
// tell.
Noise estimateNoise(const Design& design, const Candidates& candidates, bool mayBeCorrelated,
                    const std::optional<SharedNoise>& shared = {});

}  // namespace kernreg::adaptive
