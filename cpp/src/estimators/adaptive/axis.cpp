#include "estimators/adaptive/axis.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::adaptive {
namespace {

int runAtRank(const Runs& runs, double rank) {
  int run = 0;
  while (runs.rowsBefore[run + 1] < rank * runs.rows()) ++run;
  return run;
}

// The mean distance from each run to its nearest `count` rows. Unlike the distance to the last of them, it
// changes smoothly along x.
Column meanDistances(const Runs& runs, const Column& position, double count) {
  const int size = runs.size();
  const Column& before = runs.rowsBefore;
  Column distances(size);

  // The window holds the rows of rank `start` to `start + count`, from run `low` to run `high`.
  double start = 0;
  int low = 0;
  int high = 0;
  while (high + 1 < size && before[high + 1] <= count) ++high;

  // Running sums of position start from the middle, where no far-off row can swamp them.
  const int middle = size / 2;
  const auto centred = [&](int run) { return position[run] - position[middle]; };
  Column sums(size + 1, 0.0);
  for (int run = middle; run < size; ++run) sums[run + 1] = sums[run] + runs.rowsIn(run) * centred(run);
  for (int run = middle - 1; run >= 0; --run) sums[run] = sums[run + 1] - runs.rowsIn(run) * centred(run);

  for (int run = 0; run < size; ++run) {
    const double here = centred(run);
    while (centred(high) - here < here - centred(low)) {
      const double lowLeft = before[low + 1] - start;
      const double highLeft = before[high + 1] - (start + count);
      start += std::min(lowLeft, highLeft);
      if (lowLeft <= highLeft) {
        ++low;
      } else if (high + 1 < size) {
        ++high;
      } else {
        break;
      }
    }
    const double end = start + count;
    double total = 0;
    if (low < run) {
      total += (before[low + 1] - start) * (here - centred(low));
      total += (before[run] - before[low + 1]) * here - (sums[run] - sums[low + 1]);
    }
    if (high > run) {
      total += (end - before[high]) * (centred(high) - here);
      total += (sums[high] - sums[run + 1]) - (before[high] - before[run + 1]) * here;
    }
    distances[run] = std::max(0.0, total / count);
  }
  return distances;
}

// The ranks are a little off round numbers, so that rounding never decides between two rows.
double quantileOf(const Runs& runs, double rank) {
  return runs.x[runAtRank(runs, rank + 1e-4)];
}

std::optional<Axis> axisForTwoTails(const Runs& runs) {
  const double median = quantileOf(runs, 0.5);
  const double core = (quantileOf(runs, 0.75) - quantileOf(runs, 0.25)) / 2;
  const double shortTail = std::min(median - quantileOf(runs, 0.01), quantileOf(runs, 0.99) - median);
  if (!(core > 0 && shortTail > minTailLength * core)) return std::nullopt;
  return Axis{Axis::Kind::twoSided, median, core, {}};
}

std::optional<Axis> axisForOneTail(const Runs& runs) {
  const double median = quantileOf(runs, 0.5);
  const double below = median - quantileOf(runs, 0.05);
  const double above = quantileOf(runs, 0.9498) - median;
  const double shortTail = std::min(below, above);
  const double longTail = std::max(below, above);
  if (!(shortTail > 0 && longTail > 1.001 * minSkew * shortTail)) return std::nullopt;

  // From this far beyond the median, the three quantiles are in geometric progression.
  const double symmetric = longTail * shortTail / (longTail - shortTail);
  const double extent = std::abs(median - (above > below ? runs.x.front() : runs.x.back()));
  const double distance = std::max(symmetric, (1 + originClearance) * extent);
  return Axis{Axis::Kind::logarithmic, above > below ? median - distance : median + distance, 0, {}};
}

}  // namespace

double Axis::stretch(double x) const {
  return kind == Kind::linear ? 1 : std::sqrt(square(x - origin) + square(core));
}

std::array<double, 3> Axis::derivatives(double x) const {
  if (kind == Kind::linear) return {1, 0, 0};
  const double first = 1 / stretch(x);
  const double side = (x - origin) * first;
  return {first, -side * square(first), (3 * square(side) - 1) * first * square(first)};
}

double Axis::scaleAt(int run) const {
  return std::max(range, std::abs(position[run] - position[position.size() / 2]));
}

Axis linearAxis(const Runs& runs) {
  return {Axis::Kind::linear, 0, 0, runs.x.copy(), runs.range};
}

std::optional<Axis> logarithmicAxis(const Runs& runs) {
  std::optional<Axis> axis = axisForTwoTails(runs);
  if (!axis) axis = axisForOneTail(runs);
  if (!axis) return std::nullopt;

  // Both kinds are ± log(|z| + √(z² + core²)), less a constant.
  const double unit = axis->kind == Axis::Kind::twoSided ? axis->core : 1;
  Column& position = axis->position = Column(runs.size());
  for (int run = 0; run < runs.size(); ++run) {
    const double z = runs.x[run] - axis->origin;
    position[run] = std::copysign(1.0, z) * std::log((std::abs(z) + axis->stretch(runs.x[run])) / unit);
    // Rounding can fuse neighbouring runs.
    if (run > 0 && !(position[run] > position[run - 1] && position[run] < infinity)) return std::nullopt;
  }
  axis->range = 0.9 * (position[runAtRank(runs, 0.9499)] - position[runAtRank(runs, 0.0501)]);
  return axis;
}

Column bandwidthsFor(const Runs& runs, const Axis& axis, double span) {
  const Column& position = axis.position;
  Column bandwidths = meanDistances(runs, position, std::min(span, 1.0) * runs.rows());
  const double evenReach = span * axis.range / 2;

  for (int run = 0; run < runs.size(); ++run) {
    const double localReach = 2 * bandwidths[run] * std::max(span, 1.0);
    const double left = run > 0 ? position[run] - position[run - 1] : infinity;
    const double right = run + 1 < runs.size() ? position[run + 1] - position[run] : infinity;
    const double nearest = runs.size() > 1 ? std::min(left, right) : axis.range;
    bandwidths[run] = std::max(bandwidthPerReach * std::sqrt(evenReach * localReach), minBandwidth * nearest);
  }
  return bandwidths;
}

}  // namespace kernreg::adaptive
