#pragma once

#include "kernreg/adaptive/estimator.hpp"
#include "kernreg/curves/curve.hpp"
#include "kernreg/engine/tree.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// Data prepared once for many curves. It sorts the rows at once, and builds all else on demand.
class Smoother {
 public:
  explicit Smoother(Sample sample) : sample_(std::move(sample)), tree_(sample_.x, sample_.masses()) {}
  Smoother(const Smoother&) = delete;
  Smoother& operator=(const Smoother&) = delete;

  Curve smooth(SmoothOptions options = {}, Locations locations = {});

  const SortedSample& sample() const { return sample_; }
  const Tree& tree() const { return tree_; }

 private:
  Estimate estimate(SmoothOptions options, Targets targets);
  Estimate textbookEstimate(const SmoothOptions& options, Targets targets);

  SortedSample sample_;
  Tree tree_;
  AdaptiveEstimator adaptive_{sample_};
};

// One curve, by the quickest way: the rows are sorted only if they must be.
Curve smooth(Sample sample, const SmoothOptions& options = {}, Locations locations = {});

}  // namespace kernreg
