#include "kernreg/adaptive/outliers.hpp"

#include <cmath>

#include "kernreg/adaptive/blended_curve.hpp"
#include "kernreg/adaptive/constants.hpp"
#include "kernreg/support/simd.hpp"
#include "kernreg/support/sort.hpp"

namespace kernreg::adaptive {
namespace {

constexpr double sdPerMedianDeviation = 1.4826;

// Each entry's residual over the local standard deviation, so that a noisy stretch is not taken for outliers.
struct Residuals {
  Column values;
  double medianSize;
  double least;  // Below which none is an outlier.
};

Residuals standardise(const Observations& data, const Model& model) {
  const Runs& runs = model.design.runs;
  const Column fit = BlendedCurve(model, 1, 0).atRuns();
  Column values(data.entries());
  double meanVariance = 0;
  std::size_t site = 0;
  for (int run = 0; run < runs.size(); ++run) {
    // The rows up to the next run are measured from the chord to it.
    const int next = std::min(run + 1, runs.size() - 1);
    const int previous = std::max(next - 1, 0);
    const double slope = next > 0 ? (fit[next] - fit[previous]) / (runs.x[next] - runs.x[previous]) : 0;
    const double perSd = 1 / std::sqrt(model.noise.variance[run]);
    const double end = next > run ? runs.x[next] : infinity;
    for (; site < data.sites() && runs.scale * data.x[site] < end; ++site) {
      const double expected = fit[run] + slope * (runs.scale * data.x[site] - runs.x[run]);
      for (std::size_t i = data.first(site); i < data.first(site + 1); ++i)
        values[i] = (data.y[i] - expected) * perSd;
    }
    meanVariance += model.noise.variance[run] / runs.size();
  }
  Column sizes = values.copy();
  for (double& size : sizes) size = std::abs(size);
  // Rows count alike whatever their weight, or one heavy row, which the fit passes through, would set the
  // scale.
  Column rows(data.weights.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = data.weights[i] > 0 ? data.count(i) : 0;
  const double middle = median(sizes, rows);
  return {std::move(values), middle, leastOutlier * std::sqrt(model.design.varianceOfY / meanVariance)};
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

// Nothing unless both tails are heavy.
Reweighting huberWeights(const Observations& data, const Model& model) {
  Residuals residuals = standardise(data, model);
  const double corner = std::max(huberCorner * sdPerMedianDeviation * residuals.medianSize, residuals.least);

  double weight = 0;
  double outside = 0;
  double squares = 0;
  double excessSquares = 0;
  double clippedSquares = 0;
  double tempered = 0;
  Pair excess{};  // Above and below.
  for (std::size_t i = 0; i < data.entries(); ++i) {
    const double residual = residuals.values[i];
    const double size = std::abs(residual);
    const double w = data.weight(i);
    weight += w;
    squares += w * square(size);
    clippedSquares += w * square(std::min(size, corner));
    if (size <= corner) continue;
    outside += w;
    tempered += w * corner / size;
    excess += w * (size - corner) * (residual > 0 ? Pair{1, 0} : Pair{0, 1});
    excessSquares += square(w * (size - corner)) / data.count(i);
  }

  const double inside = weight - outside;
  const double gain = squares / clippedSquares * square(inside / weight);
  const bool heavy = gain > 1 + leastTailGain / std::sqrt(std::min(model.design.runs.rows(), 400.0));
  const bool balanced = square(excess[0] - excess[1]) < square(mostTailImbalance) * excessSquares &&
                        std::min(excess[0], excess[1]) > leastTailShare * std::max(excess[0], excess[1]);
  if (!heavy || !balanced) return {};

  const double kept = inside + tempered;
  Reweighting reweighting{std::move(residuals.values), square(kept / inside),
                          squares / clippedSquares * square(kept / weight)};
  for (std::size_t i = 0; i < data.entries(); ++i) {
    reweighting.weights[i] = data.weight(i) * corner / std::max(corner, std::abs(reweighting.weights[i]));
  }
  return reweighting;
}

}  // namespace

Reweighting rejectOutliers(const Observations& data, const Model& model) {
  Residuals residuals = standardise(data, model);
  const double reach = std::max({bisquareReach * residuals.medianSize, residuals.least, 1e-300});
  double weight = 0;
  double response = 0;  // Σ ψ′: how far the weighted residuals move when the curve does.
  Reweighting reweighting{std::move(residuals.values)};
  for (std::size_t i = 0; i < data.entries(); ++i) {
    const double squared = std::min(1.0, square(reweighting.weights[i] / reach));
    reweighting.weights[i] = data.weight(i) * square(1 - squared);
    weight += reweighting.weights[i];
    response += data.weight(i) * (1 - squared) * (1 - 5 * squared);
  }
  reweighting.intervalFactor = square(weight / std::max(response, weight / 2));
  reweighting.rowFactor = reweighting.intervalFactor;
  return reweighting;
}

Reweighting temperTails(const Observations& data, const Model& model) {
  const bool canJudge =
      data.scatter.empty() && model.noise.correlation == 0 && model.noise.freedom >= fewestResidualsForTails;
  if (!canJudge || isBinary(data)) return {};
  // Most noise has light tails, which a small part of a large sample shows at a fraction of the cost.
  if (data.sites() > 2 * sitesForTails && data.entries() < 2 * data.sites() && data.weights.empty()) {
    Column x(sitesForTails);
    Column y(sitesForTails);
    for (std::size_t i = 0; i < sitesForTails; ++i) {
      const std::size_t site = std::uint64_t{i} * data.sites() / sitesForTails;
      x[i] = data.x[site];
      y[i] = data.y[data.first(site)];
    }
    if (huberWeights({x, {}, y, {}, {}, {}}, model).weights.empty()) return {};
  }
  return huberWeights(data, model);
}

}  // namespace kernreg::adaptive
