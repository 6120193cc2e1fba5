#include "smoother/tracker.hpp"

#include <cmath>

#include "numerics/error.hpp"
#include "smoother/layout.hpp"

namespace kernreg {
namespace {

constexpr std::size_t maxHeld = 10'000'000;

Options madeCausal(Options options) {
  if (options.at || options.points) {
    const char* option = options.at ? "at" : "points";
    failOption(option, {option, " does not work with a Tracker, whose curve is at the x of its rows."});
  }
  options.causal = true;
  return options;
}

StreamRow rowOf(const StreamTracker::Columns& rows, std::size_t row) {
  return {rows.x[row], rows.y[row], rows.weights.empty() ? 1 : rows.weights[row],
          rows.labels.empty() ? 0 : rows.labels[row]};
}

bool isMissing(const StreamRow& row) {
  return std::isnan(row.x) || std::isnan(row.y) || std::isnan(row.weight) || std::isnan(row.label);
}

}  // namespace

StreamTracker::StreamTracker(Options options, TrackerOptions tracking)
    : options_(madeCausal(std::move(options))),
      tracking_(tracking),
      plan_(options_, "smooth", {}, allMethods()) {
  if (const std::size_t keep = tracking.keep.value_or(0); keep > maxHeld)
    failOption("keep", {"keep must be at most ", maxHeld, ", not ", keep, "."}, ErrorCode::tooLarge);
  if (tracking.keepLength && !(*tracking.keepLength > 0))
    failOption("keep", {"keep must be a positive length, not ", *tracking.keepLength, "."});
  start(false);
}

void StreamTracker::start(bool hasLabels) {
  stream_ = std::make_unique<CausalStream>(plan_.options(), tracking_.weightType, hasLabels);
  hasLabels_ = hasLabels;
}

void StreamTracker::check(const Columns& rows) const {
  const auto fits = [&](Values column) { return column.empty() || column.size() == rows.x.size(); };
  if (rows.y.size() != rows.x.size() || !fits(rows.weights) || !fits(rows.labels))
    fail(ErrorCode::invalidData, {"The columns must be equally long."});

  double before = latestX_;
  std::size_t held = history_.size() - firstHeld_ + (rows_ > 0 ? 1 : 0);
  for (std::size_t row = 0; row < rows.x.size(); ++row) {
    const StreamRow values = rowOf(rows, row);
    checkRow(row, values.x, values.y, values.weight);
    if (isMissing(values)) continue;
    if (rows_ > 0 && hasLabels_ == rows.labels.empty()) {
      failOption("effects",
                 {"The Tracker's first rows had ", hasLabels_ ? "labels" : "no labels",
                  " for effects, so all must have ", hasLabels_ ? "one." : "none."},
                 ErrorCode::invalidData);
    }
    CausalStream::checkSize(values, row);
    if (values.x < before) {
      failRow(row, {"x at row ", row, " is ", values.x, ", but an earlier row had ", before,
                    ". A Tracker takes rows in order of x, so nothing of this call was added."});
    }
    held += values.x > before ? 1 : 0;
    before = values.x;
  }
  stream_->checkLabels(rows.labels);
  if (held > maxHeld && !tracking_.keep && !tracking_.keepLength)
    failOption("keep", {"A Tracker holds at most ", maxHeld, " values. Give keep, to let the oldest go."},
               ErrorCode::tooLarge);
}

// `latestX_` has moved on, and its value is the one more that is kept.
void StreamTracker::hold(const CausalValue& value) {
  history_.push_back(value);
  const auto isPastKeeping = [&](std::size_t i) {
    return history_.size() - i >= tracking_.keep.value_or(maxHeld) ||
           latestX_ - history_[i].x > tracking_.keepLength.value_or(infinity);
  };
  while (firstHeld_ < history_.size() && isPastKeeping(firstHeld_)) ++firstHeld_;
  if (4 * firstHeld_ < history_.size()) return;
  history_.erase(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(firstHeld_));
  firstHeld_ = 0;
}

void StreamTracker::add(const Columns& rows) {
  check(rows);
  if (rows_ == 0 && hasLabels_ == rows.labels.empty()) start(!rows.labels.empty());
  for (std::size_t row = 0; row < rows.x.size(); ++row) {
    const StreamRow values = rowOf(rows, row);
    if (isMissing(values)) {
      ++dropped_;
      continue;
    }
    const double before = std::exchange(latestX_, values.x);
    if (rows_++ > 0 && values.x > before) hold(stream_->valueAt(before));
    stream_->add(values);
  }
}

CausalValue StreamTracker::latest() {
  return rows_ > 0 ? stream_->valueAt(latestX_) : CausalValue();
}

Curve StreamTracker::curve() {
  std::vector<CausalValue> values(history_.begin() + static_cast<std::ptrdiff_t>(firstHeld_), history_.end());
  if (rows_ > 0 && tracking_.keep != 0U) values.push_back(latest());
  Column x(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) x[i] = values[i].x;
  Estimate estimate = stream_->estimateOf(values);
  stream_->describe(estimate);

  Curve curve = Layout::ofGrid(std::move(x)).arrange(std::move(estimate));
  plan_.label(curve);
  curve.n = static_cast<std::size_t>(rows_);
  curve.dropped = static_cast<std::size_t>(dropped_);
  return curve;
}

void StreamTracker::transfer(Archive& archive) {
  bool hasLabels = hasLabels_;
  archive(hasLabels, latestX_, rows_, dropped_, history_, firstHeld_);
  if (hasLabels != hasLabels_) start(hasLabels);
  archive(*stream_);
}

}  // namespace kernreg
