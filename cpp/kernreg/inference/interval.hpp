#pragma once

#include "kernreg/estimators/estimate.hpp"
#include "kernreg/inference/path.hpp"
#include "kernreg/inference/pilot.hpp"

// Intervals for the textbook estimators. They read trees alone, so a new bandwidth makes no pass over rows.
namespace kernreg {

struct IntervalSources {
  // The masses that the estimator fits; for a family, those of y as given.
  const Tree& tree;
  // From varianceTree.
  const Tree& variances;
  const Pilot& pilot;
  Response response;
  // The estimate's own bandwidths.
  BandwidthsAt bandwidthsAt;
};

// The variance of each of the tree's Σwy; for a family, per unit of the variance that its mean implies.
// It depends on no bandwidth. `data` gives the rows' own weights, where the tree's are spacings.
Tree varianceTree(const Tree& tree, const adaptive::Observations& data, const Pilot& pilot, Response response,
                  Family family, IntervalOptions::Method method);

// Adds options.interval to an estimate. `options` describe the local polynomial that the estimator is, or
// is nearest to. Standard errors that the estimate already has are kept.
void addInterval(Estimate& estimate, const SmoothOptions& options, Values targets,
                 const IntervalSources& sources);

}  // namespace kernreg
