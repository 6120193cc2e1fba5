#pragma once

#include <array>

#include "estimators/adaptive/axis.hpp"
#include "estimators/adaptive/runs.hpp"

namespace kernreg::adaptive {

// The runs, and what can be known of them before any curve is fitted.
struct Design {
  explicit Design(Runs merged);

  Runs runs;
  std::array<Axis, 2> axes;  // The linear one first.
  int axisCount = 1;

  double varianceOfY = 0;
  double minVariance = 0;  // Below which noise is only rounding.
  Column covariate;        // Along which the variance may trend: the second axis if any, or else rank.
  Column roughVariance;    // A first idea of the noise at each run.

  Column fitWeight;      // Each run's weight in the local fits, less where it is noisy.
  double stiffness = 1;  // Multiplies the ridges: 1 for noisy data, near 0 for clean.
};

}  // namespace kernreg::adaptive
