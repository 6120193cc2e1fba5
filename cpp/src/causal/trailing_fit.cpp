#include "causal/trailing_fit.hpp"

#include <cmath>
#include <numbers>

#include "kernels/constants.hpp"
#include "numerics/model_weights.hpp"

namespace kernreg {
namespace {

// In the points that were scored.
constexpr double lossMemory = 1000;
// Scoring takes a fit on every rung, so a long stream scores only some of its points.
constexpr double pointsScoredInFull = 512;
constexpr double longestStride = 17;
// One wild extrapolation, as across a gap, costs a rung no more than this beyond the best.
constexpr double worstLoss = 25;

}  // namespace

TrailingFit::TrailingFit(const LocalModel& model, std::optional<double> bandwidth, double adjust)
    : window_(model),
      given_(bandwidth),
      adjust_(adjust),
      narrowest_((model.degree + 1) / (2 * kernelSpread(model.kernel))) {}

double TrailingFit::bandwidthOfRung(double rung, const Pace& pace) const {
  return narrowest_ * pace.spacing * exponential(rung * std::numbers::ln2);
}

double TrailingFit::bandwidth(const Pace& pace) const {
  return std::clamp(adjust_ * (given_ ? *given_ : bandwidthOfRung(rung_, pace)), 1e-300, 1e300);
}

void TrailingFit::score(WeightedPoint point, const Pace& pace, double spread) {
  std::array<double, rungs> errors{};
  double least = infinity;
  for (std::size_t k = 0; k < rungs; ++k) {
    const double predicted = window_.fit({point.x, bandwidthOfRung(static_cast<double>(k), pace)});
    errors[k] = square(point.mass.meanY() - predicted) / spread;
    if (errors[k] < least) least = errors[k];
  }
  for (std::size_t k = 0; k < rungs; ++k) {
    const double excess = errors[k] - least;
    losses_[k] = losses_[k] * (1 - 1 / lossMemory) + (excess < worstLoss ? excess : worstLoss);
  }
  std::array weights = losses_;
  toModelWeights(weights);
  rung_ = 0;
  for (std::size_t k = 0; k < rungs; ++k) rung_ += weights[k] * static_cast<double>(k);
}

void TrailingFit::add(WeightedPoint point, const Pace& pace, double spread) {
  if (!given_ && pace.points > 2 && --untilScored_ <= 0) {
    score(point, pace, spread);
    untilScored_ = std::min(std::ceil(pace.points / pointsScoredInFull), longestStride);
  }
  window_.add(point, std::max(bandwidth(pace), given_ ? 0 : bandwidthOfRung(rungs - 1, pace)));
}

double TrailingFit::estimate(double x, WeightedPoint newest, const Pace& pace) {
  // A chosen bandwidth suits fits at the points. Between them it would extrapolate, so the last fit is held.
  return window_.fit({given_ ? x : newest.x, bandwidth(pace)}, newest);
}

}  // namespace kernreg
