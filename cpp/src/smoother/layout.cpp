#include "smoother/layout.hpp"

#include <cmath>

#include "numerics/error.hpp"

namespace kernreg {

Layout Layout::ofGrid(Column x) {
  Layout layout;
  layout.x_ = std::move(x);
  return layout;
}

Layout::Layout(Values locations) : kind_(Targets::Kind::given), outputs_(locations.size()) {
  const Indices present = rowsWhere(outputs_, [&](std::size_t i) {
    if (std::isinf(locations[i])) {
      failOption("at", {"at holds ", locations[i], " at row ", i, "; it must be finite."},
                 ErrorCode::invalidData);
    }
    return !std::isnan(locations[i]);
  });
  Sorted sorted =
      present.size() == outputs_ ? sortWithOrder(locations) : sortWithOrder(gather(locations, present));
  x_ = std::move(sorted.values);
  places_ = std::move(sorted.order);
  for (std::uint32_t& place : places_) place = present[place];
}

Layout::Layout(const SortedSample& sample)
    : kind_(Targets::Kind::points), sample_(&sample), outputs_(sample.inputRows) {}

std::vector<double> Layout::inCallersOrder(Values values) const {
  if (kind_ == Targets::Kind::grid) return {values.begin(), values.end()};
  std::vector<double> result(outputs_, notANumber);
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

Curve Layout::arrange(Estimate estimate) const {
  Curve curve;
  curve.x = inCallersOrder(targets().x);
  if (sample_ != nullptr) {
    for (const auto& [row, x] : sample_->leftOut) curve.x[row] = x;
  }
  curve.y = inCallersOrder(estimate.y);
  if (!estimate.se.empty()) {
    curve.lower = inCallersOrder(estimate.lower);
    curve.upper = inCallersOrder(estimate.upper);
    curve.se = inCallersOrder(estimate.se);
  }

  if (extentOf(estimate.bandwidths).length() > 0) {
    curve.bandwidth = median(estimate.bandwidths);
    curve.bandwidths = inCallersOrder(estimate.bandwidths);
  } else {
    curve.bandwidth = estimate.bandwidths.empty() ? notANumber : estimate.bandwidths[0];
  }
  curve.lambda = estimate.lambda;
  curve.df = estimate.df;
  if (!estimate.noiseSd.empty()) curve.noise = {inCallersOrder(estimate.noiseSd), estimate.correlation};
  curve.bounds = estimate.bounds;
  curve.seasons = std::move(estimate.seasons);
  curve.effects = std::move(estimate.effects);
  if (estimate.jumps) curve.jumps.emplace(estimate.jumps->begin(), estimate.jumps->end());
  curve.warnings = std::move(estimate.warnings);
  return curve;
}

}  // namespace kernreg
