#include "inference/pilot.hpp"

#include "inference/families.hpp"
#include "numerics/search.hpp"

namespace kernreg {

adaptive::ModelOptions Pilot::modelOptions(const SmoothOptions& options) {
  return {
      .robustPasses = options.robust, .allowCorrelation = options.allowForCorrelation, .mayTemper = false};
}

Pilot::Pilot(const Observations& data, const SmoothOptions& options)
    : options_(modelOptions(options)), model_(adaptive::fitModel(data, options_)), curve_(model_, 1, 0) {}

const adaptive::Band& Pilot::band(const IntervalOptions& options) const {
  if (band_ && options == bandOptions_) return *band_;
  bandOptions_ = options;
  return band_.emplace(curve_, options);
}

double Pilot::minBandwidth() const {
  double least = infinity;
  for (const adaptive::Knot& knot : curve_.knots()) least = std::min(least, knot.bandwidth);
  return least / scale();
}

double Pilot::smoothedVariance(double x) const {
  const Column& at = runs().x;
  x *= scale();
  const int right = hint_ =
      partitionPointNear(hint_, runs().size() - 1, [&](int run) { return at[run] < x; });
  const Column& variances = model_.noise.variance;
  if (right == 0 || x >= at[right]) return variances[right];
  return mix(variances[right - 1], variances[right], (x - at[right - 1]) / (at[right] - at[right - 1]));
}

int Pilot::runAt(double x) const {
  const auto isBefore = [&](int run) { return runs().lastX[run] < scale() * x; };
  return hint_ = partitionPointNear(hint_, runs().size() - 1, isBefore);
}

double Pilot::perUnitOfWeight(int run) const {
  return model_.noise.intervalFactor * runs().unitWeight * runs().weight[run] / runs().precision[run];
}

double Pilot::variance(double x) const {
  return smoothedVariance(x) * perUnitOfWeight(runAt(x));
}

double Pilot::meanWeightedSquare(double x) const {
  return smoothedVariance(x) * model_.noise.intervalFactor * runs().unitWeight * runs().weightOverPrecision;
}

double Pilot::ownVariance(double x) const {
  const int run = runAt(x);
  return model_.noise.ownVariance[run] * perUnitOfWeight(run);
}

double Pilot::rowVariance(double x) const {
  return smoothedVariance(x) * model_.noise.rowFactor;
}

double Pilot::correlationFactor() const {
  const double rho = model_.noise.correlation;
  // The second is the greater where tied rows share their noise.
  return rho > 0 ? std::max((1 + rho) / (1 - rho), 1 / model_.noise.rowFactor)
                 : std::max(1.0, model_.noise.intervalFactor / model_.noise.rowFactor);
}

double Pilot::dispersion(Family family, Response response) const {
  double found = 0;
  double expected = 0;
  for (int run = 0; run < runs().size(); ++run) {
    const double x = runs().x[run] / scale();
    found += runs().weight[run] * ownVariance(x);
    expected += runs().weight[run] * varianceOfMean(family, response.restore(value(x)));
  }
  // A y that never varies says nothing of its dispersion.
  return expected > 0 && model_.design.varianceOfY > 0 ? square(response.scale) * found / expected : 1;
}

double Pilot::rowDispersion(Family family, Response response) const {
  return dispersion(family, response) * model_.noise.rowFactor /
         (model_.noise.intervalFactor * runs().unitWeight);
}

}  // namespace kernreg
