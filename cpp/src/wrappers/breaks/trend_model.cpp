#include "wrappers/breaks/trend_model.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg::breaks {
namespace {

struct Vector {
  double level;
  double slope;
};

// Symmetric, over the level and the slope.
struct Matrix {
  double level;
  double cross;
  double slope;
};

// What the pass back needs of one prediction.
struct Step {
  double error;
  double variance;
  Vector gain;
};

// The most that a change of slope explains, at any place within `width` before the observation.
double cornerGain(Vector score, Matrix information, double width) {
  const double level = information.slope * score.level - information.cross * score.slope;
  const double slope = information.level * score.slope - information.cross * score.level;
  const double offset = slope != 0 ? std::clamp(level / slope, 0.0, width) : 0;
  return square(offset * score.level + score.slope) /
         (information.slope + offset * (2 * information.cross + offset * information.level));
}

}  // namespace

void filterTrend(std::span<const Observation> series, TrendModel model, Innovations& innovations,
                 std::span<Shift> shifts) {
  std::ranges::fill(shifts, Shift{});
  if (series.size() < 3) return;

  // The line has no prior, so the first two observations are spent on it.
  const double first = series[1].x - series[0].x;
  const double ofRise = series[0].variance + series[1].variance + model.level * first;
  Vector state{series[1].y, (series[1].y - series[0].y) / first};
  Matrix covariance{series[1].variance, series[1].variance / first,
                    ofRise / square(first) + model.slope * first / 3};

  Buffer<Step> steps(series.size());
  for (std::size_t i = 2; i < series.size(); ++i) {
    const double d = series[i].x - series[i - 1].x;
    double ofSlope = model.slope * d;
    for (const RoughStretch& stretch : model.stretches) {
      if (stretch.from < series[i].x && series[i].x <= stretch.to) ofSlope += stretch.slope * d;
    }
    state.level += d * state.slope;
    covariance.level += d * (2 * covariance.cross + model.level + d * (covariance.slope + ofSlope / 3));
    covariance.cross += d * (covariance.slope + ofSlope / 2);
    covariance.slope += ofSlope;

    const double error = series[i].y - state.level;
    const double variance = covariance.level + series[i].variance;
    const Vector gain{covariance.level / variance, covariance.cross / variance};
    steps[i] = {error, variance, gain};
    innovations.count += 1;
    innovations.logVariances += std::log(variance);
    innovations.squares += square(error) / variance;

    state = {state.level + gain.level * error, state.slope + gain.slope * error};
    // Rounding must not leave the slope, given the level, a negative variance.
    const double givenLevel = std::max(covariance.slope - square(covariance.cross) / covariance.level, 0.0);
    covariance.level = gain.level * series[i].variance;
    covariance.cross = gain.slope * series[i].variance;
    covariance.slope = givenLevel + square(covariance.cross) / covariance.level;
  }

  // The likelihood's gradient and curvature in a shift of the state, from observation i on.
  Vector score{};
  Matrix information{};
  for (std::size_t i = series.size() - 1; i >= 2; --i) {
    const auto [error, variance, gain] = steps[i];
    const double kept = 1 - gain.level;
    score.level = error / variance + kept * score.level - gain.slope * score.slope;
    information.level = 1 / variance + square(kept) * information.level +
                        gain.slope * (gain.slope * information.slope - 2 * kept * information.cross);
    information.cross = kept * information.cross - gain.slope * information.slope;

    const double d = series[i].x - series[i - 1].x;
    shifts[i] = {score.level / information.level, information.level, cornerGain(score, information, d)};
    score.slope += d * score.level;
    information.slope += d * (2 * information.cross + d * information.level);
    information.cross += d * information.level;
  }
}

}  // namespace kernreg::breaks
