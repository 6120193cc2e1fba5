#pragma once

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"

namespace kernreg {

// Where a caller wants a curve.
struct Locations {
  Targets::Kind kind = Targets::Kind::grid;
  // For a grid.
  std::size_t points = 401;
  // For given locations: in any order, and NaN where missing.
  Column at;
};

// An estimate in the caller's order. `bandwidths` is empty unless the bandwidth varies.
struct Curve : Estimate {
  Column x;
  // The median, where it varies.
  double bandwidth = 0;
  std::size_t rows = 0;
  std::size_t dropped = 0;
};

// Turns locations into the increasing targets that estimators take, and their answer into a curve.
class Layout {
 public:
  // A grid over `extent`, or the given locations.
  Layout(Locations locations, Extent extent);
  // One output for each input row.
  explicit Layout(const SortedSample& sample);

  Targets targets() const { return {kind_, sample_ != nullptr ? sample_->x : x_}; }
  Curve arrange(Estimate estimate, const SampleFacts& facts) const;

 private:
  Column inCallersOrder(Values values) const;

  Targets::Kind kind_;
  const SortedSample* sample_ = nullptr;
  Column x_;
  // For given locations: each target's place among them, and their number.
  Indices places_;
  std::size_t outputs_ = 0;
};

}  // namespace kernreg
