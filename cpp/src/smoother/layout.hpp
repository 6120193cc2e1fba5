#pragma once

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"
#include "kernreg/results.hpp"

namespace kernreg {

// Turns locations into the increasing targets that estimators take, and their answer into a curve.
class Layout {
 public:
  // Increasing locations that are to be drawn.
  static Layout ofGrid(Column x);
  // Locations in any order, NaN where missing.
  explicit Layout(Values locations);
  // One output for each input row.
  explicit Layout(const SortedSample& sample);

  Targets targets() const { return {kind_, sample_ != nullptr ? sample_->x : x_}; }

  // The curve's numbers, in the caller's order.
  Curve arrange(Estimate estimate) const;
  std::vector<double> inCallersOrder(Values values) const;

 private:
  Layout() = default;

  Targets::Kind kind_ = Targets::Kind::grid;
  const SortedSample* sample_ = nullptr;
  Column x_;
  // For given locations: each target's place among them, and their number.
  Indices places_;
  std::size_t outputs_ = 0;
};

}  // namespace kernreg
