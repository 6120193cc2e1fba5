#include "causal/running_bounds.hpp"

#include "wrappers/bounds.hpp"

namespace kernreg {

void RunningBounds::add(Extent rows, bool isBinary) {
  if (rows.min < range_.min) atMin_ = 0;
  if (rows.max > range_.max) atMax_ = 0;
  range_.include(rows.min);
  range_.include(rows.max);
  atMin_ += rows.min == range_.min ? 1 : 0;
  atMax_ += rows.max == range_.max ? 1 : 0;
  isBinary_ = isBinary_ && isBinary;
  ++points_;
}

Bounds RunningBounds::bounds() const {
  if (isBinary_ && range_.length() > 0) return {0, 1};
  Bounds found;
  if (range_.min >= 0) found.low = 0;
  if (range_.length() == 0) return found;
  const double between = points_ - atMin_ - atMax_;
  if (isPile(atMin_, between)) found.low = range_.min;
  if (isPile(atMax_, between)) found.high = range_.max;
  return found;
}

}  // namespace kernreg
