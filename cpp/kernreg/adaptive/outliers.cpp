#include "kernreg/adaptive/outliers.hpp"

#include <cmath>

#include "kernreg/adaptive/constants.hpp"
#include "kernreg/adaptive/curve.hpp"
#include "kernreg/support/simd.hpp"

namespace kernreg::adaptive {
namespace {

constexpr double sdPerMedianDeviation = 1.4826;

// Each entry's residual over the local standard deviation, so that a noisy stretch is not taken for outliers.
struct Residuals {
  Column values;
  double least;  // Below which none is an outlier.
};

Residuals standardise(const Observations& data, const Model& model) {
  const Runs& runs = model.design.runs;
  const Column fit = Curve(model, 1, 0).atRuns();
  double meanVariance = 0;
  for (int run = 0; run < runs.size(); ++run) meanVariance += model.noise.variance[run] / runs.size();

  Residuals residuals{Column(data.size()), leastOutlier * std::sqrt(model.design.varianceOfY / meanVariance)};
  std::size_t i = 0;
  for (int run = 0; run < runs.size(); ++run) {
    const int next = std::min(run + 1, runs.size() - 1);
    const int previous = std::max(next - 1, 0);
    const double slope = next > 0 ? (fit[next] - fit[previous]) / (runs.x[next] - runs.x[previous]) : 0;
    const double perSd = 1 / std::sqrt(model.noise.variance[run]);
    const double end = next > run ? runs.x[next] : infinity;
    for (; i < data.size() && data.x[i] < end; ++i) {
      residuals.values[i] = (data.y[i] - fit[run] - slope * (data.x[i] - runs.x[run])) * perSd;
    }
  }
  return residuals;
}

// The weighted median of the residuals' sizes, to within a few parts in a thousand. The leading bits of a
// positive double rise with its logarithm, so they index a histogram and no sort is needed.
double medianSize(const Observations& data, const Column& residuals) {
  constexpr int droppedBits = 52 - 5;
  const auto binOf = [](double size) { return std::bit_cast<std::int64_t>(size) >> droppedBits; };
  constexpr double smallest = 0x1p-40;
  constexpr double largest = 0x1p8;
  Column histogram(binOf(largest) - binOf(smallest) + 1, 0.0);
  double total = 0;
  for (std::size_t i = 0; i < data.size(); ++i) {
    histogram[binOf(std::clamp(std::abs(residuals[i]), smallest, largest)) - binOf(smallest)] +=
        data.weight(i);
    total += data.weight(i);
  }
  std::int64_t bin = 0;
  double wanted = total * 0.500001;
  for (; histogram[bin] < wanted; ++bin) wanted -= histogram[bin];
  const auto edge = [&](std::int64_t k) {
    return std::bit_cast<double>((binOf(smallest) + k) << droppedBits);
  };
  return mix(edge(bin), edge(bin + 1), wanted / histogram[bin]);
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
  Residuals residuals = standardise(data, model);
  const double reach = std::max(bisquareReach * medianSize(data, residuals.values), residuals.least);
  double weight = 0;
  double response = 0;  // Σ ψ′: how far the weighted residuals move when the curve does.
  Reweighting reweighting{std::move(residuals.values)};
  for (std::size_t i = 0; i < data.size(); ++i) {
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
  if (!data.scatter.empty() || isBinary(data)) return {};
  Residuals residuals = standardise(data, model);
  const double corner =
      std::max(huberCorner * sdPerMedianDeviation * medianSize(data, residuals.values), residuals.least);

  double weight = 0;
  double outside = 0;
  double squares = 0;
  double excessSquares = 0;
  double clippedSquares = 0;
  double tempered = 0;
  Pair excess{};  // Above and below.
  for (std::size_t i = 0; i < data.size(); ++i) {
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
  for (std::size_t i = 0; i < data.size(); ++i) {
    reweighting.weights[i] = data.weight(i) * corner / std::max(corner, std::abs(reweighting.weights[i]));
  }
  return reweighting;
}

}  // namespace kernreg::adaptive
