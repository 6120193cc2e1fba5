#pragma once

#include <utility>

#include "numerics/progress.hpp"

namespace kernreg {

// While it lives, progress from 0 to 1 is reported as progress from `from` to `to`. Stages nest.
class ProgressStage {
 public:
  ProgressStage(double from, double to)
      : from_(from),
        to_(to),
        outer_(std::exchange(current, this)),
        listener_(std::exchange(progressListener, relay)) {
    reportProgress(0);
  }
  ~ProgressStage() {
    current = outer_;
    progressListener = listener_;
  }
  ProgressStage(const ProgressStage&) = delete;
  ProgressStage& operator=(const ProgressStage&) = delete;

  // Moves on to the next part of the work, which ends at `to`.
  void advance(double to) {
    from_ = std::exchange(to_, to);
    reportProgress(0);
  }

 private:
  static void relay(double fraction) {
    for (const ProgressStage* stage = current; stage != nullptr; stage = stage->outer_) {
      fraction = stage->from_ + fraction * (stage->to_ - stage->from_);
      if (stage->outer_ == nullptr && stage->listener_ != nullptr) stage->listener_(fraction);
    }
  }

  static inline thread_local const ProgressStage* current = nullptr;
  double from_;
  double to_;
  const ProgressStage* outer_;
  ProgressListener listener_;
};

}  // namespace kernreg
