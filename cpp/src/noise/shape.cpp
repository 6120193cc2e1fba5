#include "noise/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/model_weights.hpp"
#include "numerics/search.hpp"
#include "numerics/sort.hpp"

namespace kernreg::noise {
namespace {

// Fewer residuals say nothing of their shape.
constexpr double minResiduals = 10;
// For leaving the normal distribution, on the scale of −2 log likelihood, and the weight that counts as none.
// Nineteen in twenty normal samples then keep exactly the normal limits.
constexpr double shapePenalty = 9;
constexpr double weightCutoff = 0.2;
// Beyond the last residual the tail is exponential, at the rate of so many before it.
constexpr double tailRanks = 8;

}  // namespace

Shape::Shape(Values residuals, Values counts, double designEffect) : before_(residuals.size() + 1, 0.0) {
  Sorted sorted = sortWithOrder(residuals);
  sorted_ = std::move(sorted.values);
  for (std::size_t i = 0; i < sorted_.size(); ++i) before_[i + 1] = before_[i] + counts[sorted.order[i]];
  if (before_.back() < minResiduals || !(sorted_.front() < sorted_.back())) return;
  std::array weights{evidenceAgainstNormal(designEffect), shapePenalty};
  toModelWeights(weights, weightCutoff);
  ownShare_ = weights[1];
}

// The squared scores of the L-skewness and the L-kurtosis (Hosking 1990), which one wild row moves far less
// than it does the usual moments.
double Shape::evidenceAgainstNormal(double designEffect) const {
  // The integrals of the shifted Legendre polynomials of degrees 1 to 3.
  const auto integrals = [](double p) {
    const double parabola = p * (p - 1);
    return std::array{parabola, parabola * (2 * p - 1), parabola * (5 * parabola + 1)};
  };
  const double count = before_.back();
  std::array<double, 3> moments{};
  for (std::size_t i = 1; i < sorted_.size(); ++i) {
    const auto weights = integrals(before_[i] / count);
    for (int k = 0; k < 3; ++k) moments[k] -= weights[k] * (sorted_[i] - sorted_[i - 1]);
  }
  // Under the normal distribution they are 0 and 0.1226, with variances 0.1866/n and 0.0883/n.
  const double skewness = moments[1] / moments[0];
  const double kurtosis = moments[2] / moments[0] - 0.1226;
  return count / designEffect * (square(skewness) / 0.1866 + square(kurtosis) / 0.0883);
}

// Ranks run from 1.
double Shape::atRank(double rank) const {
  const auto at = [&](double whole) {
    const auto isBefore = [&](std::size_t i) { return before_[i + 1] < whole; };
    return sorted_[partitionPoint<std::size_t>(0, sorted_.size() - 1, isBefore)];
  };
  return mix(at(std::floor(rank)), at(std::floor(rank) + 1), rank - std::floor(rank));
}

// A new row falls below the k-th of n with probability k/(n + 1), whatever their distribution.
double Shape::quantileAt(double probability) const {
  const double places = before_.back() + 1;
  const double fromEnd = std::min(probability, 1 - probability) * places;
  if (fromEnd >= 1) return atRank(probability * places);
  const auto inwards = [&](double rank) { return atRank(probability < 0.5 ? rank : places - rank); };
  return mix(inwards(1), inwards(tailRanks), std::log(fromEnd) / std::log(tailRanks));
}

Shape::Reach Shape::reach(double level, double critical, double variance, double ofCurve) const {
  const auto towards = [&](double side) {
    const double own = ownShare_ > 0 ? std::max(0.0, side * quantileAt((1 + side * level) / 2)) : 0;
    return std::sqrt(square(mix(critical, own, ownShare_)) * variance + square(critical) * ofCurve);
  };
  return {towards(-1), towards(1)};
}

}  // namespace kernreg::noise
