#pragma once

#include "bandwidth/points.hpp"
#include "bandwidth/search.hpp"
#include "data/sample.hpp"
#include "estimators/options.hpp"

namespace kernreg {

// A local polynomial whose bandwidth is wanted, and its data.
struct BandwidthProblem {
  // The tree holds the masses that the estimator fits. All must outlive the problem.
  BandwidthProblem(const SmoothOptions& wanted, const Observations& data, const Tree& masses,
                   Response scaling);

  const SmoothOptions& options;
  const Tree& tree;
  Response response;
  Resolutions rows;
  // The kernel's standard deviation, per unit of h.
  double spread;
  // From a fit that all but interpolates to one that is all but a single polynomial.
  Extent limits;

  // A search that is exact on few rows, and on many merges them too finely to matter.
  SearchPlan plan() const;
  // For where no one bandwidth is the right answer, so that a percent or so is near enough.
  SearchPlan roughPlan() const;
  // A formula's bandwidth, brought within the limits. NaN gives the greatest.
  Selection limited(double bandwidth) const;
  // Fails unless there are this many distinct x.
  void require(std::size_t distinct) const;
  // Fails, saying that the selector `reason`.
  [[noreturn]] void refuse(const char* reason, bool becauseOfData = false) const;
};

}  // namespace kernreg
