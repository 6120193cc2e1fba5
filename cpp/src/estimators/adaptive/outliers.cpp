#include "estimators/adaptive/outliers.hpp"

#include <cmath>

#include "estimators/adaptive/blended_curve.hpp"
#include "estimators/adaptive/constants.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/simd.hpp"
#include "numerics/sort.hpp"

namespace kernreg::adaptive {
namespace {

constexpr double sdPerMedianDeviation = 1.4826;

// The entries' residuals over their own standard deviations, so that a noisy stretch is not taken for
// outliers.
class Residuals {
 public:
  Residuals(const Observations& data, const Model& model)
      : data_(data), model_(model), fit_(BlendedCurve(model, 1, 0).atRuns()) {}

  // A stride at which the sites are few, and still enough to give the residuals' scale.
  std::size_t glance() const {
    return static_cast<std::size_t>(model_.design.runs.sites) / sitesForScale + 1;
  }

  // Calls visit(entry, residual) for the entries of positive weight, at every `stride`-th site.
  void forEach(std::size_t stride, FunctionRef<void(std::size_t, double)> visit) const {
    const Runs& runs = model_.design.runs;
    std::size_t site = 0;
    for (int run = 0; run < runs.size(); ++run) {
      // The rows up to the next run are measured from the chord to it.
      const int next = std::min(run + 1, runs.size() - 1);
      const double slope = next > 0 ? (fit_[next] - fit_[next - 1]) / (runs.x[next] - runs.x[next - 1]) : 0;
      const double perSd = 1 / std::sqrt(model_.noise.variance[run]);
      const double end = next > run ? runs.x[next] : infinity;
      for (; site < data_.points() && runs.scale * data_.x[site] < end; site += stride) {
        const double expected = fit_[run] + slope * (runs.scale * data_.x[site] - runs.x[run]);
        for (std::size_t i = data_.first(site); i < data_.first(site + 1); ++i) {
          if (data_.weight(i) == 0) continue;
          visit(i, (data_.y[i] - expected) * perSd * std::sqrt(model_.law[i].precision));
        }
      }
    }
  }

  // The size beyond which a residual is an outlier: so many times the median size.
  double threshold(double medians) const {
    double meanVariance = 0;
    for (const double variance : model_.noise.variance) meanVariance += variance / fit_.size();
    const double least = minOutlier * std::sqrt(model_.design.varianceOfY / meanVariance);
    return std::max({medians * medianSize(glance()), least, 1e-300});
  }

 private:
  // Rows count alike whatever their weight, or one heavy row, which the fit passes through, would set the
  // scale.
  double medianSize(std::size_t stride) const {
    std::size_t count = 0;
    forEach(stride, [&](std::size_t, double) { ++count; });
    if (count == 0) return medianSize(1);

    Column sizes(count);
    Column rows(data_.counts.empty() ? 0 : count);
    forEach(stride, [&](std::size_t i, double residual) {
      sizes[--count] = std::abs(residual);
      if (!rows.empty()) rows[count] = data_.count(i);
    });
    return median(sizes, rows);
  }

  const Observations& data_;
  const Model& model_;
  Column fit_;
};

// Weighted sums that tell what clipping the residuals at a corner would do.
struct Tails {
  double weight = 0;
  double inside = 0;  // The weight within the corner.
  double kept = 0;    // The weight that Huber's weights leave.
  double squares = 0;
  double clippedSquares = 0;
  Double2 excess{};  // What is clipped above, and below.
  double excessVariance = 0;

  bool areHeavy(double rows) const {
    const double gain = squares / clippedSquares * square(inside / weight);
    return gain > 1 + minTailGain / std::sqrt(std::min(rows, maxRowsForTailGain));
  }

  bool areBalanced() const {
    return square(excess[0] - excess[1]) < square(maxTailImbalance) * excessVariance &&
           std::min(excess[0], excess[1]) > minTailShare * std::max(excess[0], excess[1]);
  }
};

Tails tailsOf(const Observations& data, const Residuals& residuals, std::size_t stride, double corner) {
  Tails tails;
  residuals.forEach(stride, [&](std::size_t i, double residual) {
    const double weight = data.weight(i);
    const double size = std::abs(residual);
    tails.weight += weight;
    tails.squares += weight * square(size);
    tails.clippedSquares += weight * square(std::min(size, corner));
    tails.kept += weight * corner / std::max(size, corner);
    if (size <= corner) {
      tails.inside += weight;
    } else {
      tails.excess += weight * (size - corner) * (residual > 0 ? Double2{1, 0} : Double2{0, 1});
      tails.excessVariance += square(weight * (size - corner)) / data.count(i);
    }
  });
  return tails;
}

bool isBinary(const Observations& data) {
  double other = notANumber;
  for (const double y : data.y) {
    if (y == data.y[0] || y == other) continue;
    if (!std::isnan(other)) return false;
    other = y;
  }
  return true;
}

}  // namespace

Reweighting rejectOutliers(const Observations& data, const Model& model) {
  const Residuals residuals(data, model);
  const double reach = residuals.threshold(bisquareReach);
  Column weights(data.rows(), 0.0);
  double kept = 0;
  double response = 0;  // Σ ψ′: how far the weighted residuals move when the curve does.
  residuals.forEach(1, [&](std::size_t i, double residual) {
    const double squared = std::min(1.0, square(residual / reach));
    weights[i] = data.weight(i) * square(1 - squared);
    kept += weights[i];
    response += data.weight(i) * (1 - squared) * (1 - 5 * squared);
  });
  const double understated = square(kept / std::max(response, kept / 2));
  return {std::move(weights), understated, understated};
}

Reweighting temperTails(const Observations& data, const Model& model) {
  const Noise& noise = model.noise;
  const bool canJudge = data.scatter.empty() && noise.correlation == 0 && noise.df >= minResidualsForTails;
  if (!canJudge || isBinary(data)) return {};

  // Most noise has light tails, which a glance shows at a fraction of the cost.
  const Residuals residuals(data, model);
  const double corner = residuals.threshold(huberCorner * sdPerMedianDeviation);
  Tails tails;
  for (const std::size_t stride : {residuals.glance(), std::size_t{1}}) {
    tails = tailsOf(data, residuals, stride, corner);
    if (!tails.areHeavy(model.design.runs.rows()) || !tails.areBalanced()) return {};
  }

  Column weights(data.rows(), 0.0);
  residuals.forEach(1, [&](std::size_t i, double residual) {
    weights[i] = data.weight(i) * corner / std::max(corner, std::abs(residual));
  });
  return {std::move(weights), square(tails.kept / tails.inside),
          tails.squares / tails.clippedSquares * square(tails.kept / tails.weight)};
}

}  // namespace kernreg::adaptive
