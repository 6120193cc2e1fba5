#pragma once

#include "kernreg/options.hpp"
#include "numerics/extent.hpp"

namespace kernreg {

// What `bounds: "auto"` finds in the points so far.
class RunningBounds {
 public:
  // `rows` spans the y of a point's rows, and `isBinary` says whether each of them is 0 or 1.
  void add(Extent rows, bool isBinary);
  Bounds bounds() const;

 private:
  Extent range_;
  double points_ = 0;
  // The points that reach each end.
  double atMin_ = 0;
  double atMax_ = 0;
  bool isBinary_ = true;
};

}  // namespace kernreg
