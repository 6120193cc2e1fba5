#pragma once

#include <forward_list>

#include "bandwidth/search.hpp"
#include "estimators/adaptive/estimator.hpp"
#include "estimators/convolution/gasser_muller.hpp"
#include "estimators/options.hpp"
#include "inference/diagnostics.hpp"
#include "inference/variances.hpp"
#include "smoother/layout.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// Data prepared once for many curves. It sorts the rows at once, and builds all else on demand.
class Smoother {
 public:
  explicit Smoother(Sample sample) : sample_(std::move(sample)) {}
  // For a summary: rows that stand in for its own, and perhaps cells from which to sum the local fits.
  Smoother(SortedSample standIns, std::optional<Tree> cells)
      : sample_(std::move(standIns)), tree_(std::move(cells)) {}
  Smoother(const Smoother&) = delete;
  Smoother& operator=(const Smoother&) = delete;

  Curve smooth(const SmoothOptions& options = {}, Locations locations = {});

  // Each input row's weight in the estimate at x₀; NaN for a row that was left out. For a robust fit,
  // its final weights are taken as fixed.
  Column influence(double x0, const SmoothOptions& options = {});

  // What options.selector finds for a textbook estimator. It is searched for once.
  const Selection& selectBandwidth(const SmoothOptions& options);

  Diagnostics diagnose(SmoothOptions options = {});

  const SortedSample& sample() const { return sample_; }

 private:
  struct Search {
    SmoothOptions options;
    Selection selection;
  };

  struct VarianceKey {
    Estimator estimator;
    bool correctBoundary;
    Family family;
    IntervalOptions::Method method;

    bool operator==(const VarianceKey&) const = default;
  };

  const Tree& tree();
  const Tree& rawTree();
  const Spacings& spacings(const SmoothOptions& options);
  const GasserMuller& gasserMuller();

  // What searches and intervals work on. Outliers are rejected as the pilot rejects them, so none of these
  // depends on a bandwidth.
  const Pilot& pilot(const SmoothOptions& options);
  Observations observations(const SmoothOptions& options);
  const Tree& linearTree(const SmoothOptions& options);
  // The masses that an interval rests on: for a family, those of y as given.
  const Tree& intervalTree(const SmoothOptions& options);
  const Variances& variances(const SmoothOptions& options);

  Selection search(const SmoothOptions& asked);
  // The options, with the bandwidth that their selector finds.
  SmoothOptions withBandwidth(SmoothOptions options, std::string* warning = nullptr);
  // An automatic bandwidth's floor counts only the rows in `kept`, if a robust fit gives it.
  Column bandwidths(const SmoothOptions& options, Values centres, const Tree* kept = nullptr);
  void addTextbookInterval(Estimate& estimate, const SmoothOptions& options, Values targets);
  Diagnostics textbookDiagnostics(const SmoothOptions& options);

  Estimate estimate(const SmoothOptions& options, Targets targets);
  Column textbookInfluence(double x0, const SmoothOptions& options);
  Estimate textbookEstimate(const SmoothOptions& options, Targets targets);

  SortedSample sample_;
  std::optional<Tree> tree_;
  std::optional<Tree> rawTree_;
  std::optional<Spacings> spacings_;
  std::optional<GasserMuller> gasserMuller_;
  AdaptiveEstimator adaptive_{sample_};
  std::forward_list<Search> searches_;
  std::optional<Pilot> pilot_;
  std::optional<Tree> robustTree_;
  std::optional<Variances> variances_;
  VarianceKey varianceKey_{};
};

// One curve, by the quickest way: the rows are sorted only if they must be.
Curve smooth(Sample sample, const SmoothOptions& options = {}, Locations locations = {});

}  // namespace kernreg
