#pragma once

#include "data/estimate.hpp"
#include "inference/calibration.hpp"

namespace kernreg {

// A linear estimator, as its interval sees it. It gives trees alone, so a new bandwidth makes no pass over
// rows.
struct LinearFit {
  // The local polynomial that the estimator is, or is nearest to.
  LocalSmoother smoother;
  BandwidthsAt bandwidthsAt;
  // The masses that it fits; for a family, those of y as given.
  const Tree& tree;
  const Variances& variances;
  const Pilot& pilot;
  Response response;

  Family family = Family::gaussian;
  std::optional<LikelihoodFit> likelihood = {};
  // If its weights are not scaled to sum to 1: the length of x that a weight of 1 in the tree stands for.
  std::optional<double> unnormalisedUnit = {};
};

// Standard errors that the estimate already has are kept.
void addInterval(Estimate& estimate, Values targets, const LinearFit& fit, const IntervalOptions& options);

}  // namespace kernreg
