#include "estimators/adaptive/estimator.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/band.hpp"
#include "estimators/adaptive/blended_curve.hpp"
#include "numerics/error.hpp"

namespace kernreg {

using adaptive::BlendedCurve;

Observations observationsOf(const SortedSample& sample) {
  return {sample.x, sample.firstRow, sample.y, sample.w, sample.frequencies(), sample.scatter};
}

AdaptiveEstimator::AdaptiveEstimator(const SortedSample& sample)
    : AdaptiveEstimator(observationsOf(sample), sample.response) {}

const adaptive::Model& AdaptiveEstimator::modelFor(const SmoothOptions& options) {
  const adaptive::ModelOptions wanted{options.robust, options.allowForCorrelation};
  if (!model_ || wanted != modelOptions_) {
    model_.reset();
    model_ = adaptive::fitModel(data_, wanted);
    modelOptions_ = wanted;
  }
  return *model_;
}

Estimate AdaptiveEstimator::estimate(const SmoothOptions& options, Targets targets) {
  const BlendedCurve curve(modelFor(options), options.adjust, options.derivative, /*withLeverage=*/false);
  const double scale = curve.model().design.runs.scale;
  const double perUnit = integerPower(scale, options.derivative);
  const std::size_t size = targets.x.size();

  Estimate estimate;
  estimate.y = Column(size);
  estimate.bandwidths = Column(size);
  for (std::size_t i = 0; i < size; ++i) {
    const adaptive::Place place = curve.locate(scale * targets.x[i]);
    estimate.y[i] = response_.restore(perUnit * curve.at(place), options.derivative);
    estimate.bandwidths[i] = curve.bandwidthAt(place) / scale;
  }
  // The curve has no gaps, so a NaN means that squared distances or residuals left the range of a double.
  if (options.derivative == 0 && std::ranges::any_of(estimate.y, [](double y) { return std::isnan(y); })) {
    fail(ErrorCode::invalidData, {"The data span too many orders of magnitude for the default curve. Take "
                                  "logarithms, or leave out the far rows."});
  }
  if (!options.interval) return estimate;

  const adaptive::Band band(curve, *options.interval);
  for (Column* column : {&estimate.lower, &estimate.upper, &estimate.se}) *column = Column(size);
  for (std::size_t i = 0; i < size; ++i) {
    const double x = scale * targets.x[i];
    const double y = estimate.y[i];
    const double centre = band.isLopsided() ? response_.restore(band.centre(x)) : y;
    const double halfWidth = band.halfWidth(x);
    estimate.lower[i] = std::min(y, centre - response_.scale * perUnit * halfWidth);
    estimate.upper[i] = std::max(y, centre + response_.scale * perUnit * halfWidth);
    estimate.se[i] = response_.scale * perUnit * band.standardError(x);
  }
  return estimate;
}

Column AdaptiveEstimator::byRow(const adaptive::Model& model, const Column& perWeight) const {
  Column amounts(data_.entries());
  for (std::size_t site = 0; site < data_.sites(); ++site) {
    for (std::size_t i = data_.first(site); i < data_.first(site + 1); ++i) {
      const double weight = model.weights.empty() ? data_.weight(i) : model.weights[i];
      amounts[i] = perWeight[site] * weight / model.design.runs.unitWeight;
    }
  }
  return amounts;
}

AdaptiveFit AdaptiveEstimator::fitAtData(const SmoothOptions& options) {
  const BlendedCurve curve(modelFor(options), options.adjust, 0);
  const double scale = curve.model().design.runs.scale;
  Column fitted(data_.sites());
  Column leveragePerWeight(data_.sites());
  for (std::size_t site = 0; site < data_.sites(); ++site) {
    fitted[site] = curve.at(scale * data_.x[site]);
    leveragePerWeight[site] = curve.leveragePerWeightAt(scale * data_.x[site]);
  }
  return {std::move(fitted), byRow(curve.model(), leveragePerWeight)};
}

Column AdaptiveEstimator::influence(const SmoothOptions& options, double x) {
  const BlendedCurve curve(modelFor(options), options.adjust, options.derivative);
  const adaptive::Runs& runs = curve.model().design.runs;
  const Column ofRuns = curve.weightsAt(runs.scale * x);
  const double perUnit = integerPower(runs.scale, options.derivative);
  Column perWeight(data_.sites());
  int run = 0;
  for (std::size_t site = 0; site < data_.sites(); ++site) {
    while (run + 1 < runs.size() && runs.lastX[run] < runs.scale * data_.x[site]) ++run;
    perWeight[site] = perUnit * ofRuns[run] / runs.weight[run];
  }
  return byRow(curve.model(), perWeight);
}

}  // namespace kernreg
