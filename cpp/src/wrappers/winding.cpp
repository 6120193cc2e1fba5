#include "wrappers/winding.hpp"

#include <cmath>

#include "estimators/adaptive/pilot.hpp"
#include "noise/constants.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// With fewer turns, most rows keep their neighbours in time, and the noise model sees their correlation
// itself.
constexpr double minTurns = 1.5;
// The residuals' correlation in time counts from this many standard errors.
constexpr double minCorrelationScore = 3;
// A cluster is a whole number of turns. The longer it is the more of the noise's memory it holds, and so many
// are enough to measure a variance.
constexpr double enoughClusters = 7;
// Fewer whole turns than this are too few to compare, and each is split into so many arcs.
constexpr double fewTurns = 2.5;
constexpr double arcsPerTurn = 8;

// The distance within which places on the circle differ only by the rounding of x, or of a Tree's copies.
double roundingOf(const SortedSample& sample, double period) {
  const double size = std::max(std::abs(sample.xExtent.min), std::abs(sample.xExtent.max));
  const double rounding = std::numeric_limits<double>::epsilon() * (2 * size + 32 * period);
  if (rounding > period / 1000) {
    failOption("period",
               {"period is ", period, ", which is lost in the rounding of an x as large as ", size, "."});
  }
  return rounding;
}

// Between the residuals at neighbouring x of the series, in standard errors.
double correlationScore(const SortedSample& series, const Pilot& pilot, const Circle& circle) {
  const Buffer<Mass> masses = series.masses();
  const auto residualAt = [&](std::size_t point) {
    if (masses[point].weight() == 0) return 0.0;
    return masses[point].meanY() - pilot.value(circle.wrap(series.x[point]));
  };
  const auto stride = static_cast<std::size_t>(static_cast<double>(series.points()) / noise::sampledRows) + 1;
  double sum = 0;
  double squares = 1e-30;
  for (std::size_t point = 1; point < series.points(); point += stride) {
    const double product = residualAt(point - 1) * residualAt(point);
    sum += product;
    squares += square(product);
  }
  return sum / std::sqrt(squares);
}

}  // namespace

SortedSample wind(const SortedSample& sample, double period, int turns) {
  const double rounding = roundingOf(sample, period);
  Column phases = sample.x.copy();
  for (double& phase : phases) {
    phase = Circle{period}.wrap(phase);
    if (phase > period - rounding) phase = 0;
  }
  auto [x, order] = sortWithOrder(phases);
  for (std::size_t i = 1; i < x.size(); ++i) {
    if (x[i] - x[i - 1] <= rounding) x[i] = x[i - 1];
  }
  if (x.size() > 2 && x.front() == x.back()) {
    failOption("period",
               {"period is ", period,
                ", and every x is a whole number of periods from the others, so they show no cycle."},
               ErrorCode::invalidData);
  }

  const Buffer<Mass> masses = sample.masses();
  Column weights = std::move(phases);
  for (std::size_t i = 0; i < x.size(); ++i) weights[i] = masses[order[i]].weight();
  std::size_t cut = leastVarianceCut(x, weights, period);
  while (cut > 0 && x[cut - 1] == x[cut]) --cut;
  for (std::size_t i = cut; cut > 0 && i < x.size(); ++i) x[i] -= period;
  std::rotate(x.begin(), x.begin() + cut, x.end());
  std::rotate(order.begin(), order.begin() + cut, order.end());

  const Circle circle{period, (x.front() + (x.back() - period)) / 2, turns};
  SortedSample wound = sample.movedTo(std::move(x), order);
  wound.circle = circle;
  return wound;
}

void clusterByTime(const SortedSample& series, SortedSample& wound, double period) {
  const double turns = series.xExtent.length() / period;
  if (!wound.circle || wound.hasClusters || turns < minTurns) return;
  const Circle circle = *wound.circle;
  const auto pilot = fitPilot(observationsOf(wound), 0, Correlation::none);
  if (!(correlationScore(series, *pilot, circle) > minCorrelationScore)) return;

  const double length =
      turns < fewTurns ? period / arcsPerTurn : period * std::max(1.0, std::floor(turns / enoughClusters));
  // A last row or two must not make a cluster of their own.
  const double last = std::round(series.xExtent.length() / length) - 1;
  Indices byInputRow(series.inputRows);
  const Column x = series.xByRow();
  for (std::size_t row = 0; row < series.rows; ++row) {
    const double stretch = std::clamp((x[row] - series.xExtent.min) / length, 0.0, last);
    byInputRow[series.inputRow[row]] = static_cast<std::uint32_t>(stretch);
  }
  wound.hasClusters = true;
  wound.clusters = wound.inputRow.copy();
  for (std::uint32_t& row : wound.clusters) row = byInputRow[row];
}

}  // namespace kernreg
