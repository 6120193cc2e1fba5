#include "inference/families.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg {

double varianceOfMean(Family family, double mean) {
  return std::max(0.0, family == Family::binomial ? mean * (1 - mean) : mean);
}

double dispersionNear(Family family, double mean, double margin, double variance, double oneEvent) {
  const double max = family == Family::binomial ? 1 : infinity;
  margin = std::min(margin, max / 2);
  return (variance + oneEvent) / (varianceOfMean(family, std::clamp(mean, margin, max - margin)) + oneEvent);
}

Limits scoreInterval(Family family, double mean, double reachSquared) {
  const double halfReach = reachSquared / 2;
  const double margin = std::sqrt(reachSquared * varianceOfMean(family, mean) + square(halfReach));
  const double upper = mean + halfReach + margin;
  return {mean * (mean / upper),
          family == Family::binomial ? std::min(upper / (1 + reachSquared), 1.0) : upper};
}

Limits newOutcome(Family family, double mean, double variance, double critical, double level) {
  const double tail = (1 - level) / 2;
  if (family == Family::binomial) return {1 - mean <= tail ? 1.0 : 0.0, mean <= tail ? 0.0 : 1.0};
  if (mean <= tail) return {};
  const double centre = mean + (square(critical) - 1) / 6 * variance / mean;
  const double reach = critical * std::sqrt(variance);
  return {centre > reach && mean > 1 ? std::floor(centre - reach + 0.5) : 0,
          std::floor(centre + reach + 0.5)};
}

}  // namespace kernreg
