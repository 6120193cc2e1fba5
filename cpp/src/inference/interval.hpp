#pragma once

#include "data/estimate.hpp"
#include "inference/path.hpp"
#include "inference/pilot.hpp"

// Intervals for the textbook estimators. They read trees alone, so a new bandwidth makes no pass over rows.
namespace kernreg {

struct IntervalSources {
  // The masses that the estimator fits; for a family, those of y as given.
  const Tree& tree;
  const Variances& variances;
  const Pilot& pilot;
  Response response;
  // The length of x that weighs 1, if the masses are spacings.
  double spacingUnit;
  // The estimate's own bandwidths.
  BandwidthsAt bandwidthsAt;
};

// Adds options.interval to an estimate. `options` describe the local polynomial that the estimator is, or
// is nearest to. Standard errors that the estimate already has are kept.
void addInterval(Estimate& estimate, const SmoothOptions& options, Values targets,
                 const IntervalSources& sources);

}  // namespace kernreg
