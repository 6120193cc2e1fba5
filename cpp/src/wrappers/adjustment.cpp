#include "wrappers/adjustment.hpp"

#include <cmath>

#include "inference/tube.hpp"

namespace kernreg {

std::unique_ptr<PreparedSample> adjustedRows(const SortedSample& sample, Column y, double df) {
  SortedSample adjusted = sample.withResponse(std::move(y));
  adjusted.varianceFactor /= std::max(0.25, 1 - df / static_cast<double>(sample.rows));
  return std::make_unique<PreparedSample>(std::move(adjusted));
}

Column nearestTo(Values targets, Values x, Values values) {
  Column nearest(targets.size());
  for (std::size_t i = 0, k = 0; i < targets.size(); ++i) {
    while (k + 1 < x.size() && x[k + 1] - targets[i] < targets[i] - x[k]) ++k;
    nearest[i] = values[k];
  }
  return nearest;
}

void widenLimits(Estimate& estimate, Values variances, double scale, double level) {
  // So many degrees of freedom give the normal quantile.
  const double squaredCritical = square(criticalValue(level, 1e9));
  for (std::size_t i = 0; i < estimate.lower.size(); ++i) {
    const auto widened = [&](double distance) {
      return scale * std::sqrt(square(distance / scale) + squaredCritical * variances[i]);
    };
    const double y = estimate.y[i];
    estimate.lower[i] = y - widened(y - estimate.lower[i]);
    estimate.upper[i] = y + widened(estimate.upper[i] - y);
  }
}

}  // namespace kernreg
