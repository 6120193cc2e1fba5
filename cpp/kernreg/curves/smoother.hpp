#pragma once

#include "kernreg/adaptive/estimator.hpp"
#include "kernreg/curves/curve.hpp"
#include "kernreg/engine/tree.hpp"
#include "kernreg/estimators/gasser_muller.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// Data prepared once for many curves. It sorts the rows at once, and builds all else on demand.
class Smoother {
 public:
  explicit Smoother(Sample sample) : sample_(std::move(sample)) {}
  Smoother(const Smoother&) = delete;
  Smoother& operator=(const Smoother&) = delete;

  Curve smooth(const SmoothOptions& options = {}, Locations locations = {});

  // Each input row's weight in the estimate at x₀; NaN for a row that was left out. For a robust fit,
  // its final weights are taken as fixed.
  Column influence(double x0, const SmoothOptions& options = {});

  const SortedSample& sample() const { return sample_; }

 private:
  const Tree& tree();
  const Tree& rawTree();
  const Spacings& spacings(const SmoothOptions& options);
  const GasserMuller& gasserMuller();

  // The options, with the bandwidth that their selector finds.
  SmoothOptions withBandwidth(SmoothOptions options);
  Estimate estimate(const SmoothOptions& options, Targets targets);
  Column textbookInfluence(double x0, const SmoothOptions& options);
  Estimate textbookEstimate(const SmoothOptions& options, Targets targets);

  SortedSample sample_;
  std::optional<Tree> tree_;
  std::optional<Tree> rawTree_;
  std::optional<Spacings> spacings_;
  std::optional<GasserMuller> gasserMuller_;
  AdaptiveEstimator adaptive_{sample_};
};

// One curve, by the quickest way: the rows are sorted only if they must be.
Curve smooth(Sample sample, const SmoothOptions& options = {}, Locations locations = {});

}  // namespace kernreg
