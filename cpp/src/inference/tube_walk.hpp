#pragma once

#include <optional>

#include "inference/wild_bootstrap.hpp"
#include "kernreg/options.hpp"

namespace kernreg {

// Follows a linear smoother's weights along x, for the critical value of its interval: the tube formula needs
// the length of the path that they trace, and the bootstrap resamples them.
class TubeWalk {
 public:
  // The noise comes in so many independent bins.
  TubeWalk(std::size_t bins, const IntervalOptions& options);

  // Whether the interval needs any step to be taken.
  static bool isNeededFor(const IntervalOptions& options);

  // Moves on to the next estimate, to which a unit of noise in each bin from `first` on adds `weights`.
  // Returns the variance among the bootstrap's estimates over the one expected of them; 1 without a
  // bootstrap.
  double step(std::size_t first, Column weights);

  // How many standard errors the interval reaches.
  double criticalValue(double residualDf) const;

 private:
  IntervalOptions options_;
  std::optional<WildBootstrap> bootstrap_;
  double length_ = 0;
  // The last step's weights, scaled to length 1.
  std::size_t first_ = 0;
  Column direction_;
};

}  // namespace kernreg
