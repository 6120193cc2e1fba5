#pragma once

#include "data/sorted_sample.hpp"
#include "estimators/options.hpp"

namespace kernreg {

// Linear binning: each row's mass is shared between the two nearest of some even grid points, in
// proportion to its nearness. The error of a fit to the bins falls as (spacing / h)².
class Bins {
 public:
  // With a `count` of 0, the spacing is a small share of the bandwidth.
  Bins(const Sample& sample, std::size_t count, double bandwidth);
  Bins(const SortedSample& sample, std::size_t count, double bandwidth);

  Column x;
  Buffer<Mass> masses;

 private:
  Bins(Extent extent, std::size_t count, double bandwidth);
  void add(double at, Mass mass);

  Extent extent_;
  double perBin_;
};

// Whether to bin. Where x is so wide that the default bins would be very many, the exact sums are quicker.
bool shouldBin(const SmoothOptions& options, Extent extent, double bandwidth);

}  // namespace kernreg
