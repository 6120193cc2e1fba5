#pragma once

#include "estimators/quantile/distributions.hpp"

namespace kernreg::quantile_regression {

// The check loss of one level on the bins, with its corner rounded off so that Newton's method can minimise
// it. Each bin's distribution function is averaged over the cells of an even grid, and joined by lines.
class CheckLoss {
 public:
  // `spread` is roughly the slope of the quantile in the logit of its level at each bin, which is
  // p (1 − p) / density. The cells are `rounding` times as wide. Both arguments must outlive the loss.
  CheckLoss(const Distributions& distributions, double level, Values spread, double rounding);

  double level() const { return level_; }
  const Distributions& distributions() const { return distributions_; }
  Values spread() const { return spread_; }

  struct Derivatives {
    // Minus the slope.
    double score;
    double curvature;
  };

  Derivatives at(int bin, double value) const {
    Grid& grid = grids_[bin];
    const double place = (value - grid.origin) * grid.perStep;
    const double index = std::floor(place);
    Step& step = grid.steps[static_cast<unsigned>(nearestInteger(index)) % grid.steps.size()];
    if (step.index != index) [[unlikely]]
      step = stepAt(bin, index);
    return {step.score - (place - index) * step.rise, step.rise * grid.perStep};
  }

 private:
  // From one node of a grid to the next.
  struct Step {
    double index = notANumber;
    double score = 0;
    double rise = 0;
  };

  // A bin is asked about much the same values by hundreds of fits, so it keeps the steps that it last found.
  struct Grid {
    double origin;
    double perStep;
    std::array<Step, 16> steps;
  };

  Step stepAt(int bin, double index) const;

  const Distributions& distributions_;
  double level_;
  Values spread_;
  mutable Buffer<Grid> grids_;
};

}  // namespace kernreg::quantile_regression
