#include "inference/interval.hpp"

#include <cmath>

#include "inference/band.hpp"
#include "inference/tube.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// Beyond this many targets, the band is computed at knots this close, in bandwidths, and interpolated.
constexpr std::size_t maxExactTargets = 4096;
constexpr double knotSpacing = 1.0 / 128;

// The targets at which the band is computed. Any other lies between two that are close together.
Indices chooseKnots(const Estimate& estimate, Values x) {
  Indices knots(x.size());
  std::size_t count = 0;
  double limit = -infinity;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const bool skipped = x.size() > maxExactTargets && i + 1 < x.size() && x[i + 1] < limit &&
                         !std::isnan(estimate.y[i - 1] + estimate.y[i] + estimate.y[i + 1]);
    if (skipped) continue;
    knots[count++] = i;
    limit = x[i] + knotSpacing * Windows{x, estimate.bandwidths}[i].h;
  }
  knots.truncate(count);
  return knots;
}

}  // namespace

void addInterval(Estimate& estimate, Values targets, const LinearFit& fit, const IntervalOptions& options) {
  requireResiduals(fit.pilot.residualDf(), fit.pilot.rows());
  const Indices knots = chooseKnots(estimate, targets);
  const Column x = gather(targets, knots);
  const TextbookBand band(fit, options, x);
  estimate.criticalValue = band.criticalValue();

  const bool hasErrors = !estimate.se.empty();
  if (!hasErrors) estimate.se = Column(targets.size());
  estimate.lower = Column(targets.size());
  estimate.upper = Column(targets.size());
  const auto setLimits = [&](std::size_t i, Limits limits) {
    // The interval holds the curve, and has its gaps.
    const double y = estimate.y[i];
    estimate.lower[i] = std::isnan(y) ? y : std::min(limits.lower, y);
    estimate.upper[i] = std::isnan(y) ? y : std::max(limits.upper, y);
    if (std::isnan(y)) estimate.se[i] = y;
  };

  Limits previous{};
  for (std::size_t k = 0; k < knots.size(); ++k) {
    const std::size_t at = knots[k];
    if (!hasErrors) estimate.se[at] = band.standardError(k);
    const Limits limits = band.limits(k, estimate.y[at], estimate.se[at]);
    setLimits(at, limits);
    for (std::size_t i = k > 0 ? knots[k - 1] + 1 : at; i < at; ++i) {
      const double fraction = x[k] > x[k - 1] ? (targets[i] - x[k - 1]) / (x[k] - x[k - 1]) : 0;
      if (!hasErrors) estimate.se[i] = mix(estimate.se[knots[k - 1]], estimate.se[at], fraction);
      setLimits(i,
                {mix(previous.lower, limits.lower, fraction), mix(previous.upper, limits.upper, fraction)});
    }
    previous = limits;
  }
}

}  // namespace kernreg
