#pragma once

#include <optional>

#include "kernreg/multivariate/criterion.hpp"

namespace kernreg::multivariate {

// The normal reference rule for a Gaussian, h = 1.06 σ n^(−1/(d + 4)), where `dimension` is d.
double referenceBandwidth(double spread, double count, int dimension);

// That rule in each continuous column, and λ = n^(−2/(d + 4)) a level in the others. It looks at x alone.
Window ruleOfThumb(const Sample& sample, const Kernel& kernel, int dimension);

// How many times wider than a Gaussian's sd this kernel's bandwidth must be to smooth as much.
double widthPerGaussian(const Kernel& kernel);

struct BandwidthChoice {
  Window window;
  // The score's value, if it was taken over all the rows and some window has one.
  std::optional<double> score;
  // Whether there were too few rows for any window to have a score.
  bool tooFewRows = false;
};

// Minimises the score over the steepness of each column in `free`; `window` gives all else.
BandwidthChoice searchBandwidths(const Sample& sample, const Window& window, std::span<const int> free,
                                 int degree, Score score);

}  // namespace kernreg::multivariate
