#include "smoother/layout.hpp"

#include <cmath>

#include "numerics/error.hpp"

namespace kernreg {

Layout::Layout(Locations locations, Extent extent) : kind_(locations.kind) {
  if (kind_ == Targets::Kind::grid) {
    x_ = Column(locations.points, extent.min);
    const double step = extent.length() / static_cast<double>(x_.size() - 1);
    for (std::size_t i = 1; i < x_.size(); ++i) {
      x_[i] = i + 1 == x_.size() ? extent.max : std::min(extent.min + step * i, extent.max);
    }
    return;
  }

  Column& at = locations.at;
  outputs_ = at.size();
  Indices present(outputs_);
  std::size_t count = 0;
  for (std::size_t i = 0; i < outputs_; ++i) {
    if (std::isinf(at[i]))
      fail(ErrorCode::invalidData, {"at holds ", at[i], " at row ", i, "; it must be finite."});
    if (std::isnan(at[i])) continue;
    at[count] = at[i];
    present[count++] = i;
  }
  Sorted sorted = sortWithOrder({at.data(), count});
  x_ = std::move(sorted.values);
  places_ = std::move(sorted.order);
  for (std::uint32_t& place : places_) place = present[place];
}

Layout::Layout(const SortedSample& sample)
    : kind_(Targets::Kind::points), sample_(&sample), outputs_(sample.inputRows) {}

Column Layout::inCallersOrder(Values values) const {
  if (kind_ == Targets::Kind::grid) return Column(values);
  Column result(outputs_, notANumber);
  if (sample_ == nullptr) {
    for (std::size_t i = 0; i < values.size(); ++i) result[places_[i]] = values[i];
    return result;
  }
  for (std::size_t point = 0; point < values.size(); ++point) {
    for (std::size_t row = sample_->firstRow[point]; row < sample_->firstRow[point + 1]; ++row) {
      result[sample_->inputRow[row]] = values[point];
    }
  }
  return result;
}

Curve Layout::arrange(Estimate estimate, const SampleFacts& facts) const {
  Curve curve;
  curve.rows = facts.rows;
  curve.dropped = facts.inputRows - facts.rows;
  curve.warnings = std::move(estimate.warnings);
  curve.x = inCallersOrder(targets().x);
  if (sample_ != nullptr) {
    for (const auto& [row, x] : facts.leftOut) curve.x[row] = x;
  }

  const bool varies = extentOf(estimate.bandwidths).length() > 0;
  curve.bandwidth = estimate.bandwidths.empty() ? notANumber
                    : varies                    ? median(estimate.bandwidths)
                                                : estimate.bandwidths[0];
  if (varies) curve.bandwidths = inCallersOrder(estimate.bandwidths);

  curve.y = inCallersOrder(estimate.y);
  for (const auto column : {&Estimate::lower, &Estimate::upper, &Estimate::se}) {
    if (!(estimate.*column).empty()) curve.*column = inCallersOrder(estimate.*column);
  }
  return curve;
}

}  // namespace kernreg
