#include "estimators/quantile/check_loss.hpp"

namespace kernreg::quantile_regression {

CheckLoss::CheckLoss(const Distributions& distributions, double level, Values spread, double rounding)
    : distributions_(distributions), level_(level), spread_(spread), grids_(spread.size()) {
  for (int bin = 0; bin < static_cast<int>(spread.size()); ++bin) {
    grids_[bin].origin = distributions.median(bin);
    grids_[bin].perStep = 1 / (rounding * spread[bin]);
  }
}

CheckLoss::Step CheckLoss::stepAt(int bin, double index) const {
  const Grid& grid = grids_[bin];
  const auto sumsAt = [&](double offset) {
    return distributions_.at(bin, grid.origin + (index + offset) / grid.perStep);
  };
  // Far from the rows a cell is lost in rounding, and the weights below its edges say more than the integral.
  const auto meanBelow = [&](Distributions::Sums low, Distributions::Sums high) {
    return std::max(low.below, std::min((high.integral - low.integral) * grid.perStep, high.below));
  };
  const Distributions::Sums between = sumsAt(0.5);
  const double first = meanBelow(sumsAt(-0.5), between);
  return {index, level_ * distributions_.weight(bin) - first, meanBelow(between, sumsAt(1.5)) - first};
}

}  // namespace kernreg::quantile_regression
