#pragma once

#include <optional>

#include "multivariate/bandwidth/criterion.hpp"

namespace kernreg::multivariate {

struct BandwidthChoice {
  Window window;
  // The score's value, if it was taken over all the rows and some window has one.
  std::optional<double> score;
  // Whether there were too few rows for any window to have a score.
  bool tooFewRows = false;
};

// Minimises the score over the inverse bandwidth of each column in `free`; `window` gives all else.
BandwidthChoice searchBandwidths(const Sample& sample, const Window& window, std::span<const int> free,
                                 int degree, Score score);

}  // namespace kernreg::multivariate
