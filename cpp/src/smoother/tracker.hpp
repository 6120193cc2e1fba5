#pragma once

#include "causal/stream.hpp"
#include "smoother/plan.hpp"

namespace kernreg {

// What is behind a Tracker: a causal stream, the checks of its rows, and the values that it has given.
class StreamTracker {
 public:
  // A column that was not given is empty.
  struct Columns {
    Values x;
    Values y;
    Values weights = {};
    Values labels = {};
  };

  StreamTracker(Options options, TrackerOptions tracking);
  StreamTracker(const StreamTracker&) = delete;

  // A call that fails changes nothing.
  void add(const Columns& rows);

  // NaN until there is a row.
  CausalValue latest();
  Curve curve();
  std::uint64_t rows() const { return rows_; }
  std::uint64_t dropped() const { return dropped_; }

  // To a tracker that has the same options and no rows.
  void transfer(Archive& archive);

 private:
  void check(const Columns& rows) const;
  void start(bool hasLabels);
  void hold(const CausalValue& value);

  Options options_;
  TrackerOptions tracking_;
  Plan plan_;
  std::unique_ptr<CausalStream> stream_;
  bool hasLabels_ = false;
  double latestX_ = -infinity;
  std::uint64_t rows_ = 0;
  std::uint64_t dropped_ = 0;
  // At each x before the latest. Those before `firstHeld_` are past keeping, and are erased in bulk.
  std::vector<CausalValue> history_;
  std::size_t firstHeld_ = 0;
};

}  // namespace kernreg
