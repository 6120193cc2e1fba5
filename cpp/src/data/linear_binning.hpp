#pragma once

#include <optional>

#include "data/sorted_sample.hpp"

namespace kernreg {

// Linear binning: each row's mass is shared between the two nearest of some even grid points, in
// proportion to its nearness. The error of a fit to the bins falls as (spacing / h)².
class LinearBins {
 public:
  LinearBins(const Sample& sample, std::size_t count);
  LinearBins(const SortedSample& sample, std::size_t count);

  Column x;
  Buffer<Mass> masses;

 private:
  LinearBins(Extent extent, std::size_t count);
  void add(double at, Mass mass);

  Extent extent_;
  double perBin_;
};

// How many bins to use: those that were asked for, or else enough for the bandwidth. Nothing where x is so
// wide that the exact sums are quicker.
std::optional<std::size_t> binCount(Extent extent, double bandwidth, std::optional<int> asked);

}  // namespace kernreg
