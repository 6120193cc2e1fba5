#include "estimators/lowess/lowess.hpp"

#include <cmath>

#include "local/robust.hpp"
#include "numerics/search.hpp"
#include "sums/fitting.hpp"
#include "sums/neighbours.hpp"

namespace kernreg {
namespace {

// R's conventions: where the tricube is cut off, the least spread of x (over its range) that carries
// a slope, and the least ratio of six median residuals to the mean residual that is worth reweighting.
constexpr double kernelEdge = 0.999;
constexpr double minSpread = 0.001;
constexpr double minMedianShare = 1e-7;

// From each fitted point, the next is the last within delta, or else its neighbour.
Column anchorsOf(Values x, double delta) {
  Column anchors(x.size());
  std::size_t count = 0;
  for (std::size_t point = 0; point < x.size();) {
    anchors[count++] = x[point];
    const double limit = x[point] + delta;
    const std::size_t beyond =
        partitionPointNear(point, x.size(), [&](std::size_t i) { return x[i] <= limit; });
    point = std::max(point + 1, beyond - 1);
  }
  anchors.truncate(count);
  return anchors;
}

Column interpolate(Values anchors, Values values, Values x) {
  Column result(x.size());
  std::size_t point = 0;
  for (std::size_t next = 1; next < anchors.size(); ++next) {
    const double start = anchors[next - 1];
    const double slope = (values[next] - values[next - 1]) / (anchors[next] - start);
    for (; x[point] < anchors[next]; ++point) result[point] = values[next - 1] + slope * (x[point] - start);
  }
  result[point] = values.back();
  return result;
}

// The local lines at some fixed centres, under whatever weights a tree holds.
class Lines {
 public:
  Lines(const SortedSample& sample, double span, Values centres)
      : sample_(sample),
        centres_(centres),
        radii_(neighbourDistances(sample, centres, std::max(2.0, std::floor(span * sample.count() + 1e-7)))) {
  }

  Column takeRadii() { return std::move(radii_); }

  Column fit(const Tree& tree) const {
    LocalModel model{kernelNamed("tricube"), 1};
    model.kernel.edge = kernelEdge;
    const double flatBelow = minSpread * sample_.xExtent.length();

    Column fitted(centres_.size());
    forEachFit(tree, model, {centres_, radii_}, [&](std::size_t i, const LocalFit& line) {
      if (line.degree < 0) {
        fitted[i] = firstYAt(centres_[i]);
      } else {
        fitted[i] = line.degree == 1 && line.spread() > flatBelow ? line.estimate() : line.mean();
      }
    });
    return fitted;
  }

 private:
  // What R gives for a window with no weight. Between the rows there is no such value.
  double firstYAt(double x) const {
    const auto isBefore = [&](std::size_t point) { return sample_.x[point] < x; };
    const std::size_t point = partitionPoint(std::size_t{0}, sample_.points() - 1, isBefore);
    return sample_.x[point] == x ? sample_.y[sample_.firstRow[point]] : notANumber;
  }

  const SortedSample& sample_;
  Values centres_;
  Column radii_;
};

struct LowessOptions {
  double span;
  int robustPasses;
  // Rows within this distance of the last fit are interpolated.
  double delta;
};

class Lowess final : public Estimator {
 public:
  Lowess(LowessOptions options, PreparedSample& data) : Estimator(data), options_(options) {}

  Estimate fit(Targets targets) override {
    const SortedSample& sample = data_.sorted();
    const Tree& tree = data_.tree();
    const bool atPoints = targets.kind == Targets::Kind::points;
    const bool skips = options_.delta > 0;
    const Column ownAnchors = skips ? anchorsOf(sample.x, options_.delta) : Column();
    const Values anchors = skips ? ownAnchors : sample.x;
    const auto toPoints = [&](Column values) {
      return skips ? interpolate(anchors, values, sample.x) : std::move(values);
    };

    Lines anchorLines(sample, options_.span,
                      atPoints || (options_.robustPasses > 0 && !weights_) ? anchors : Values());
    const auto fitPoints = [&](const Tree& weighted) { return toPoints(anchorLines.fit(weighted)); };
    if (!weights_)
      weights_ = robustnessWeights(sample, tree, options_.robustPasses, fitPoints, minMedianShare);
    const Column& weights = *weights_;

    Lines lines = atPoints ? std::move(anchorLines) : Lines(sample, options_.span, targets.x);
    Estimate estimate;
    estimate.y = weights.empty() ? lines.fit(tree) : lines.fit(Tree(sample.x, sample.masses(weights)));
    estimate.bandwidths = lines.takeRadii();
    for (double& y : estimate.y) y = sample.response.restore(y);
    if (atPoints) {
      estimate.y = toPoints(std::move(estimate.y));
      estimate.bandwidths = toPoints(std::move(estimate.bandwidths));
    }
    return estimate;
  }

 private:
  LowessOptions options_;
  // Once found, the robust weights serve any targets.
  std::optional<Column> weights_;
};

}  // namespace

EstimatorPointer createLowess(const ResolvedOptions& options, PreparedSample& data) {
  return std::make_unique<Lowess>(
      LowessOptions{options.span.value_or(1), options.robust, options.given.delta.value_or(0)}, data);
}

}  // namespace kernreg
