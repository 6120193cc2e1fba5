#include "estimators/adaptive/pilot.hpp"

#include "estimators/adaptive/band.hpp"
#include "inference/families.hpp"
#include "numerics/memo.hpp"
#include "numerics/search.hpp"

namespace kernreg {
namespace {

class AdaptivePilot final : public Pilot {
 public:
  AdaptivePilot(const Observations& data, const adaptive::ModelOptions& options)
      : model_(adaptive::fitModel(data, options)), curve_(model_, 1, 0) {}

  double value(double x) const override { return curve_.at(scale() * x); }
  Interval interval(const IntervalOptions& options, double x) const override;
  double bandwidth(double x) const override { return curve_.bandwidthAt(scale() * x) / scale(); }
  double minBandwidth() const override;

  double rows() const override { return runs().rows(); }
  double rowsPerPoint() const override { return runs().rows() / runs().sites; }
  PooledPoints bins() const override;
  Values robustWeights() const override { return model_.weights; }

  double variance(double x) const override;
  double meanWeightedSquare(double x) const override;
  double ownVariance(double x) const override;
  double rowVariance(double x) const override;
  double correlationFactor() const override;
  double dispersion(Family family, Response response) const override;
  double rowDispersion(Family family, Response response) const override;

  double residualDf() const override { return model_.noise.df; }
  double ownResidualDf() const override { return model_.noise.ownDf; }

 private:
  const adaptive::Runs& runs() const { return model_.design.runs; }
  // The runs and the band take x times this.
  double scale() const { return runs().scale; }
  double smoothedVariance(double x) const;
  int runAt(double x) const;
  // Turns the variance of an average row into that of a unit of the caller's weight in this run.
  double perUnitOfWeight(int run) const;

  adaptive::Model model_;
  adaptive::BlendedCurve curve_;
  mutable Memo<IntervalOptions, adaptive::Band> band_;
  // Where the last look-up ended; they mostly come in order.
  mutable int hint_ = 0;
};

Pilot::Interval AdaptivePilot::interval(const IntervalOptions& options, double x) const {
  const adaptive::Band& band = band_.get(options, curve_, options);
  return {band.centre(scale() * x), band.standardError(scale() * x), band.criticalValue()};
}

PooledPoints AdaptivePilot::bins() const {
  PooledPoints bins{Column(runs().size()), Buffer<Mass>(runs().size())};
  for (int run = 0; run < runs().size(); ++run) {
    bins.x[run] = runs().x[run] / scale();
    bins.masses[run] = Mass::ofRow(runs().weight[run], runs().y[run]);
  }
  return bins;
}

double AdaptivePilot::minBandwidth() const {
  double least = infinity;
  for (const adaptive::Knot& knot : curve_.knots()) least = std::min(least, knot.bandwidth);
  return least / scale();
}

double AdaptivePilot::smoothedVariance(double x) const {
  const Column& at = runs().x;
  x *= scale();
  const int right = hint_ =
      partitionPointNear(hint_, runs().size() - 1, [&](int run) { return at[run] < x; });
  const Column& variances = model_.noise.variance;
  if (right == 0 || x >= at[right]) return variances[right];
  return mix(variances[right - 1], variances[right], (x - at[right - 1]) / (at[right] - at[right - 1]));
}

int AdaptivePilot::runAt(double x) const {
  const auto isBefore = [&](int run) { return runs().lastX[run] < scale() * x; };
  return hint_ = partitionPointNear(hint_, runs().size() - 1, isBefore);
}

double AdaptivePilot::perUnitOfWeight(int run) const {
  return model_.noise.intervalFactor * runs().unitWeight * runs().weight[run] / runs().precision[run];
}

double AdaptivePilot::variance(double x) const {
  return smoothedVariance(x) * perUnitOfWeight(runAt(x));
}

double AdaptivePilot::meanWeightedSquare(double x) const {
  return smoothedVariance(x) * model_.noise.intervalFactor * runs().unitWeight * runs().weightOverPrecision;
}

double AdaptivePilot::ownVariance(double x) const {
  const int run = runAt(x);
  return model_.noise.ownVariance[run] * perUnitOfWeight(run);
}

double AdaptivePilot::rowVariance(double x) const {
  return smoothedVariance(x) * model_.noise.rowFactor;
}

double AdaptivePilot::correlationFactor() const {
  const double rho = model_.noise.correlation;
  // The second is the greater where tied rows share their noise.
  return rho > 0 ? std::max((1 + rho) / (1 - rho), 1 / model_.noise.rowFactor)
                 : std::max(1.0, model_.noise.intervalFactor / model_.noise.rowFactor);
}

double AdaptivePilot::dispersion(Family family, Response response) const {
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

double AdaptivePilot::rowDispersion(Family family, Response response) const {
  return dispersion(family, response) * model_.noise.rowFactor /
         (model_.noise.intervalFactor * runs().unitWeight);
}

}  // namespace

std::unique_ptr<Pilot> fitPilot(const Observations& data, int robustPasses, Correlation correlation) {
  const adaptive::ModelOptions options{.robustPasses = robustPasses,
                                       .allowCorrelation = correlation == Correlation::automatic,
                                       .mayTemper = false};
  return std::make_unique<AdaptivePilot>(data, options);
}

}  // namespace kernreg
