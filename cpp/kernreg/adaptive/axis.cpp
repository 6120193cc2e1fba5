#include "kernreg/adaptive/axis.hpp"

#include <cmath>

#include "kernreg/adaptive/constants.hpp"
#include "kernreg/support/numbers.hpp"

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

}  // namespace

double Axis::stretch(double x) const {
  return origin ? std::abs(x - *origin) : 1;
}

Axis linearAxis(const Runs& runs) {
  return {runs.x.copy(), runs.range, std::nullopt};
}

std::optional<Axis> logarithmicAxis(const Runs& runs) {
  const int low = runAtRank(runs, 0.0501);
  const int high = runAtRank(runs, 0.9499);
  const double median = runs.x[runAtRank(runs, 0.5001)];
  const double below = median - runs.x[low];
  const double above = runs.x[high] - median;
  const double shortTail = std::min(below, above);
  const double longTail = std::max(below, above);
  if (!(shortTail > 0 && longTail > 1.001 * leastSkew * shortTail)) return std::nullopt;

  // From this far beyond the median, the three quantiles are in geometric progression.
  const double side = above > below ? 1 : -1;
  const double symmetric = longTail * shortTail / (longTail - shortTail);
  const double extent = side * (median - (side > 0 ? runs.x.front() : runs.x.back()));
  const double origin = median - side * std::max(symmetric, (1 + originClearance) * extent);

  Axis axis{Column(runs.size()), 0, origin};
  for (int run = 0; run < runs.size(); ++run) {
    axis.position[run] = side * std::log(axis.stretch(runs.x[run]));
    // Rounding can fuse neighbouring runs.
    if (run > 0 && !(axis.position[run] > axis.position[run - 1])) return std::nullopt;
  }
  axis.range = 0.9 * (axis.position[high] - axis.position[low]);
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
    bandwidths[run] =
        std::max(bandwidthPerReach * std::sqrt(evenReach * localReach), leastBandwidth * nearest);
  }
  return bandwidths;
}

}  // namespace kernreg::adaptive
