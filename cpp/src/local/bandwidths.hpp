#pragma once

#include <optional>

#include "data/sorted_sample.hpp"
#include "kernels/kernel.hpp"

namespace kernreg {

// A window is the widest of those that are given, times `adjust`.
struct WindowSize {
  std::optional<double> bandwidth;
  // As a share of the rows, and as a number of them.
  std::optional<double> span;
  std::optional<double> neighbors;
  double adjust = 1;

  bool goesByNeighbours() const { return span || neighbors; }
  double fixedBandwidth() const { return bandwidth.value_or(0) * adjust; }
};

// For a window that goes by neighbours: the bandwidth at each of some increasing centres, or just one if it
// is the same at all.
Column neighbourBandwidths(const SortedSample& sample, const Kernel& kernel, const WindowSize& size,
                           Values centres);

Column singleIfConstant(Column widths);

}  // namespace kernreg
