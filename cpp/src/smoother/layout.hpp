#pragma once

#include <optional>

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"
#include "kernreg/results.hpp"

namespace kernreg {

// Turns locations into the increasing targets that estimators take, and their answer into a curve.
class Layout {
 public:
  // An even grid.
  Layout(Extent extent, std::optional<int> points);
  // Locations in any order, NaN where missing.
  explicit Layout(Values locations);
  // One output for each input row.
  explicit Layout(const SortedSample& sample);

  Targets targets() const { return {kind_, sample_ != nullptr ? sample_->x : x_}; }

  // The curve's numbers, in the caller's order.
  Curve arrange(Estimate estimate) const;

 private:
  std::vector<double> inCallersOrder(Values values) const;

  Targets::Kind kind_;
  const SortedSample* sample_ = nullptr;
  Column x_;
  // For given locations: each target's place among them, and their number.
  Indices places_;
  std::size_t outputs_ = 0;
};

}  // namespace kernreg
