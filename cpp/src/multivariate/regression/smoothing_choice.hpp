#pragma once

#include "multivariate/fallback/units.hpp"
#include "multivariate/fit/local_estimator.hpp"
#include "multivariate/regression/coordinates.hpp"

namespace kernreg::multivariate {

struct SmoothingChoice {
  Smoothing smoothing;
  // Whether the data, not the caller, set how far the continuous window reaches.
  bool followsData = false;
  // The value of the criterion that was minimised, if it was taken over all the rows.
  std::optional<double> score;
  // Whether there were too few rows to choose bandwidths.
  bool tooFewRows = false;
  // The rows that were found to share their x and their noise. Their means are not kept.
  std::optional<Units> units;
};

// Settles the window from what the options give and what their rule chooses.
SmoothingChoice chooseSmoothing(const Sample& sample, std::span<const Extent> extents,
                                const Coordinates& coordinates, const RegressionOptions& options);

}  // namespace kernreg::multivariate
