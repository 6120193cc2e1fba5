#include "estimators/quantile/local_quantile.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"
#include "numerics/cubic_interpolant.hpp"

namespace kernreg::quantile_regression {
namespace {

constexpr int maxSteps = 30;
constexpr int maxTrials = 60;
// The share of the expected curvature that is added to the observed one, which is 0 away from any row.
constexpr double damping = 0.02;

// Newton's method on one window's loss, which is convex and piecewise quadratic.
class Minimiser {
 public:
  Minimiser(const CheckLoss& loss, const Frame& frame, const Window& window)
      : loss_(loss), frame_(frame), window_(window) {
    for (const auto [bin, u, kernel] : window.terms()) {
      const double variance = loss.level() * (1 - loss.level()) * loss.distributions().squaredWeight(bin);
      scoreVariance_.add(u, square(kernel * frame.scale[bin]) * variance);
    }
  }

  Double2 from(Double2 start) const {
    State state = stateAt(start);
    for (int step = 0; step < maxSteps; ++step) {
      const double distance = laneSum(state.score * scoreVariance_.solve(state.score, window_.degree()));
      if (!(distance > square(tolerance))) break;
      state = searchAlong(state, state.curvature.solve(state.score, window_.degree()));
    }
    return state.line;
  }

 private:
  struct State {
    Double2 line;
    // Minus the gradient.
    Double2 score;
    NormalMatrix curvature;
  };

  State stateAt(Double2 line) const {
    const NormalMatrix& expected = window_.matrix();
    State state{line, Double2{}, {damping * expected.ones, damping * expected.u, damping * expected.uu}};
    for (const auto [bin, u, kernel] : window_.terms()) {
      const double scale = frame_.scale[bin];
      const double value = frame_.offset[bin] + scale * (line[0] + line[1] * u);
      const auto [score, curvature] = loss_.at(bin, value);
      const double weight = kernel * scale;
      state.score += weight * score * Double2{1, u};
      state.curvature.add(u, weight * scale * curvature);
    }
    return state;
  }

  // A point at which the loss has lost at least half its slope along `direction`.
  State searchAlong(const State& start, Double2 direction) const {
    const double descent = laneSum(start.score * direction);
    // Each is a length of step, and the descent there.
    Double2 tooShort{0, descent};
    Double2 tooLong{infinity, 0};
    double length = 1;
    for (int trial = 1;; ++trial) {
      const State state = stateAt(start.line + length * direction);
      const double left = laneSum(state.score * direction);
      if (!(std::abs(left) > descent / 2) || trial == maxTrials) return state;
      (left > 0 ? tooShort : tooLong) = Double2{length, left};
      const double secant = std::clamp(tooShort[1] / (tooShort[1] - tooLong[1]), 0.2, 0.8);
      length = std::isinf(tooLong[0]) ? 4 * length : mix(tooShort[0], tooLong[0], secant);
    }
  }

  const CheckLoss& loss_;
  const Frame& frame_;
  const Window& window_;
  NormalMatrix scoreVariance_;
};

}  // namespace

std::vector<int> knotsFor(const Smoothing& smoothing) {
  const Values position = smoothing.position;
  // Even the widest local lines differ a little along x.
  const double widest = smoothing.degree > 0 ? (position.back() - position.front()) / minKnots : infinity;
  Column spacings(position.size());
  for (std::size_t bin = 0; bin < position.size(); ++bin) {
    // Leverage climbs steeply towards the ends.
    const double toEnd = std::min(position[bin] - position.front(), position.back() - position[bin]);
    const double bandwidth = smoothing.bandwidths[bin];
    spacings[bin] = std::min(smoothing.spacing * std::min(bandwidth, (bandwidth + toEnd) / 2), widest);
  }
  return adaptive::placeKnots(position, spacings);
}

Column interpolate(const Smoothing& smoothing, const std::vector<int>& knots, Values values) {
  Column position(knots.size());
  for (std::size_t k = 0; k < knots.size(); ++k) position[k] = smoothing.position[knots[k]];
  const CubicInterpolant curve(position, values, smoothing.period);
  Column atBins(smoothing.position);
  for (double& value : atBins) value = curve.at(value);
  return atBins;
}

LocalFits fitLocally(const Smoothing& smoothing, Values precision, FunctionRef<double(const Window&)> fit) {
  const std::vector<int> knots = knotsFor(smoothing);
  Column values(knots.size());
  Column leverages(knots.size());
  for (std::size_t k = 0; k < knots.size(); ++k) {
    const Window window(smoothing, precision, knots[k]);
    values[k] = fit(window);
    leverages[k] = window.leveragePerPrecision();
  }
  return {interpolate(smoothing, knots, values), interpolate(smoothing, knots, leverages)};
}

Column precisionOf(const Distributions& distributions, double level, Values spread, const Frame& frame) {
  Column precision(frame.scale.size());
  for (int bin = 0; bin < static_cast<int>(precision.size()); ++bin)
    precision[bin] = distributions.weight(bin) * level * (1 - level) / spread[bin] * square(frame.scale[bin]);
  return precision;
}

LocalQuantiles fitQuantiles(const CheckLoss& loss, const Frame& frame, const Smoothing& smoothing,
                            Values start) {
  const Column precision = precisionOf(loss.distributions(), loss.level(), loss.spread(), frame);
  Column standardised(start);
  for (std::size_t bin = 0; bin < start.size(); ++bin)
    standardised[bin] = (start[bin] - frame.offset[bin]) / frame.scale[bin];

  auto [values, leverage] = fitLocally(smoothing, precision, [&](const Window& window) {
    return Minimiser(loss, frame, window).from(window.fit(standardised))[0];
  });
  for (std::size_t bin = 0; bin < start.size(); ++bin) {
    values[bin] = frame.offset[bin] + frame.scale[bin] * values[bin];
    leverage[bin] = std::min(1.0, leverage[bin] * precision[bin]);
  }
  return {std::move(values), std::move(leverage)};
}

}  // namespace kernreg::quantile_regression
