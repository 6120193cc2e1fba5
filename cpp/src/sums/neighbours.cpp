#include "sums/neighbours.hpp"

#include <algorithm>

#include "numerics/search.hpp"

namespace kernreg {
namespace {

// The k nearest rows are a range of points. `lastOfRange(first)` is where the range from `first` ends, and
// only the first `starts` points have one. The best range is on one side or the other of the first that
// reaches farther to the right than to the left.
template <class LastOfRange>
Column distancesToRangeEnds(Values x, Values centres, std::size_t starts, LastOfRange lastOfRange) {
  Column distances(centres.size());
  std::size_t first = 0;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const double centre = centres[i];
    const auto leansLeft = [&](std::size_t start) {
      return centre - x[start] > x[lastOfRange(start)] - centre;
    };
    first = partitionPointNear(first, starts, leansLeft);
    const double toLeft = first > 0 ? centre - x[first - 1] : infinity;
    const double toRight = first < starts ? x[lastOfRange(first)] - centre : infinity;
    distances[i] = std::min(toLeft, toRight);
  }
  return distances;
}

}  // namespace

Column neighbourDistances(Values x, Values centres, std::size_t k) {
  k = std::clamp<std::size_t>(k, 1, x.size());
  return distancesToRangeEnds(x, centres, x.size() - k + 1, [k](std::size_t first) { return first + k - 1; });
}

Column neighbourDistances(const SortedSample& sample, Values centres, double k) {
  k = std::min(k, sample.count());
  if (sample.frequencies().empty() && !sample.circle) {
    if (sample.points() == sample.rows)
      return neighbourDistances(sample.x, centres, static_cast<std::size_t>(k));
    if (16 * centres.size() > sample.rows)
      return neighbourDistances(sample.xByRow(), centres, static_cast<std::size_t>(k));
  }

  const Column unrolled = sample.circle ? Circle{sample.circle->period}.unrolled(sample.x) : Column();
  const Values x = sample.circle ? unrolled : sample.x;
  const std::size_t points = x.size();
  const auto countBefore = [&](std::size_t point) {
    const std::size_t turns = point / sample.points();
    return static_cast<double>(turns) * sample.count() + sample.countBefore(point % sample.points());
  };
  // Fractional frequencies do not add up exactly.
  const double enough = k - 1e-13 * sample.count();
  const auto holdsEnough = [&](std::size_t first, std::size_t last) {
    return countBefore(last + 1) - countBefore(first) >= enough;
  };
  const std::size_t starts = partitionPoint(
      std::size_t{0}, points, [&](std::size_t first) { return holdsEnough(first, points - 1); });
  std::size_t last = 0;
  return distancesToRangeEnds(x, centres, starts, [&](std::size_t first) {
    return last = partitionPointNear(last, points,
                                     [&](std::size_t point) { return !holdsEnough(first, point); });
  });
}

}  // namespace kernreg
