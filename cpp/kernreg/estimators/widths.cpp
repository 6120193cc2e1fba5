#include "kernreg/estimators/widths.hpp"

#include <cmath>

#include "kernreg/engine/neighbours.hpp"
#include "kernreg/support/search.hpp"

namespace kernreg {
namespace {

// A Gaussian fills a nearest-neighbour window with this many standard deviations each way.
constexpr double deviationsInWindow = 2.5;

Column neighbourBandwidths(const SortedSample& sample, const SmoothOptions& options, Values centres) {
  // As R's loess counts them, and widens a span above 1.
  const double count =
      options.span > 0 ? std::floor(options.span * sample.count() + 1e-5) : options.neighbors;
  const double stretch = std::sqrt(std::max(options.span, 1.0));
  const double perRadius =
      options.kernel.base == Kernel::Base::gaussian ? stretch / deviationsInWindow : stretch;

  Column widths = neighbourDistances(sample, centres, std::max(count, 1.0));
  for (double& h : widths) h *= perRadius;
  if (options.kernel.isUniform()) {
    // Windows are open, and this one must hold its last neighbour.
    for (double& h : widths) h = fromOrdinal(ordinalOf(h) + 1);
  }
  return widths;
}

// Wide enough that one more distinct x than the fit needs has real weight, so there is no gap or spike.
Column floorBandwidths(const SortedSample& sample, const SmoothOptions& options, Values centres) {
  Column weighted;
  if (!sample.w.empty()) {
    const Buffer<Pair> masses = sample.masses();
    weighted = Column(sample.points());
    std::size_t count = 0;
    for (std::size_t point = 0; point < sample.points(); ++point) {
      if (masses[point][0] > 0) weighted[count++] = sample.x[point];
    }
    weighted.truncate(count);
  }
  Column widths = neighbourDistances(sample.w.empty() ? sample.x : weighted, centres, options.degree + 2);
  const double perRadius = options.kernel.base == Kernel::Base::gaussian ? 0.6 : 1.4;
  for (double& h : widths) h *= perRadius;
  return widths;
}

}  // namespace

Column bandwidthsAt(const SortedSample& sample, const SmoothOptions& options, Values centres) {
  const bool byNeighbours = options.span > 0 || options.neighbors > 0;
  const bool floored = options.selector == Selector::automatic;
  if (centres.empty() || (!byNeighbours && !floored)) return {1, options.bandwidth * options.adjust};

  Column widths = byNeighbours ? neighbourBandwidths(sample, options, centres) : Column(centres.size(), 0);
  for (double& h : widths) h = std::max(h, options.bandwidth) * options.adjust;
  if (floored) {
    const Column floor = floorBandwidths(sample, options, centres);
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], floor[i] * options.adjust);
  }
  if (extentOf(widths).length() == 0) widths.truncate(1);
  return widths;
}

}  // namespace kernreg
