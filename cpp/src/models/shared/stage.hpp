#pragma once

#include <utility>

#include "numerics/progress.hpp"

namespace kernreg::models {

// While it lives, progress from 0 to 1 is reported as progress from `from` to `to`. Stages nest.
class Stage {
 public:
  Stage(double from, double to)
      : from_(from),
        to_(to),
        outer_(std::exchange(current, this)),
        listener_(std::exchange(progressListener, relay)) {
    reportProgress(0);
  }
  ~Stage() {
    current = outer_;
    progressListener = listener_;
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

 private:
  static void relay(double fraction) {
    for (const Stage* stage = current; stage != nullptr; stage = stage->outer_) {
      fraction = stage->from_ + fraction * (stage->to_ - stage->from_);
      if (stage->outer_ == nullptr && stage->listener_ != nullptr) stage->listener_(fraction);
    }
  }

  static inline thread_local const Stage* current = nullptr;
  double from_;
  double to_;
  const Stage* outer_;
  ProgressListener listener_;
};

}  // namespace kernreg::models
