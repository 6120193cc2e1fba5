#include "data/pooling.hpp"

#include <cmath>

#include "numerics/search.hpp"

namespace kernreg {

std::size_t binEnd(Values x, std::size_t begin, BinLimits limits) {
  const auto belongs = [&](std::size_t i) { return x[i] - x[begin] <= limits.maxWidth; };
  const std::size_t last = begin + std::min(limits.maxPoints, x.size() - begin);
  if (begin + 1 == last || !belongs(begin + 1)) return begin + 1;
  return partitionPointNear(begin + 2, last, belongs);
}

PooledPoints pool(Values x, Buffer<Mass> masses, BinLimits limits) {
  PooledPoints bins{Column(x.size()), std::move(masses)};
  std::size_t count = 0;
  for (std::size_t point = 0; point < x.size();) {
    if (bins.masses[point].weight() == 0) {
      ++point;
      continue;
    }
    const std::size_t end = binEnd(x, point, limits);
    const double origin = x[point];
    Mass total = bins.masses[point];
    double moment = 0;
    while (++point < end) {
      const Mass added = bins.masses[point];
      if (added.weight() == 0) continue;
      // West's update, which loses nothing to the level of y.
      const double share = added.weight() / (total.weight() + added.weight());
      bins.scatter += total.weight() * share * square(added.meanY() - total.meanY());
      moment += added.weight() * (x[point] - origin);
      total += added;
    }
    bins.x[count] = moment > 0 ? origin + moment / total.weight() : origin;
    bins.masses[count++] = total;
  }
  bins.x.truncate(count);
  bins.masses.truncate(count);
  return bins;
}

std::array<QuadratureNode, 2> twoPointRule(double mean, double meanSquare, double meanCube) {
  const double variance = meanSquare - mean * mean;
  const double midpoint = (meanCube - mean * (3 * variance + mean * mean)) / (2 * variance);
  const double halfWidth = std::sqrt(variance + midpoint * midpoint);
  const auto node = [&](double side) {
    return QuadratureNode{midpoint + side, variance / (2 * side * (side + midpoint))};
  };
  return {node(-halfWidth), node(halfWidth)};
}

}  // namespace kernreg
