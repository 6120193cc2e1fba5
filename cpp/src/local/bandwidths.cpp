#include "local/bandwidths.hpp"

#include <cmath>

#include "numerics/search.hpp"
#include "sums/neighbours.hpp"

namespace kernreg {
namespace {

// A Gaussian fills a nearest-neighbour window with this many standard deviations each way.
constexpr double deviationsInWindow = 2.5;

Column widthsHoldingNeighbours(const SortedSample& sample, const Kernel& kernel, const WindowSize& size,
                               Values centres) {
  // As R's loess counts them, and widens a span above 1.
  const double count =
      size.span ? std::floor(*size.span * sample.count() + 1e-5) : size.neighbors.value_or(1);
  const double stretch = std::sqrt(std::max(size.span.value_or(1), 1.0));
  const double perRadius = kernel.isGaussian() ? stretch / deviationsInWindow : stretch;

  Column widths = neighbourDistances(sample, centres, std::max(count, 1.0));
  for (double& h : widths) h *= perRadius;
  if (kernel.isUniform()) {
    // Windows are open, and this one must hold its last neighbour.
    for (double& h : widths) h = fromOrdinal(ordinalOf(h) + 1);
  }
  return widths;
}

}  // namespace

Column neighbourBandwidths(const SortedSample& sample, const Kernel& kernel, const WindowSize& size,
                           Values centres) {
  if (centres.empty()) return {1, size.fixedBandwidth()};
  Column widths = widthsHoldingNeighbours(sample, kernel, size, centres);
  for (double& h : widths) h = std::max(h * size.adjust, size.fixedBandwidth());
  return singleIfConstant(std::move(widths));
}

Column singleIfConstant(Column widths) {
  if (extentOf(widths).length() == 0) widths.truncate(1);
  return widths;
}

}  // namespace kernreg
