#pragma once

#include <vector>

#include "estimators/adaptive/axis.hpp"
#include "estimators/adaptive/bins.hpp"

namespace kernreg::adaptive {

// The bins, and what can be known of them before any curve is fitted.
struct Design {
  explicit Design(Bins merged);

  Bins bins;
  std::vector<Axis> axes;  // The linear one first.

  double varianceOfY = 0;
  double typicalVariance = 0;  // Of the noise, from differences between neighbours.
  Column roughVariance;        // The same at each bin, over its geometric mean.

  Column fitWeight;      // Each bin's weight in the local fits, less where it is noisy.
  double stiffness = 1;  // Multiplies the ridges: 1 for noisy data, near 0 for clean.

  // Noise below this is only rounding.
  double minVariance() const { return 1e-16 * varianceOfY + 1e-280; }
};

// The bins at which a curve is fitted: the two ends, and enough between to keep within `spacings`.
std::vector<int> placeKnots(Values position, Values spacings);

}  // namespace kernreg::adaptive
