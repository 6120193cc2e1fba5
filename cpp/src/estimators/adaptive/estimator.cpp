#include "estimators/adaptive/estimator.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/band.hpp"
#include "inference/diagnostics.hpp"
#include "numerics/error.hpp"
#include "numerics/memo.hpp"

namespace kernreg {
namespace {

using adaptive::BlendedCurve;

struct AdaptiveOptions {
  adaptive::ModelOptions model;
  double adjust;
  int derivative;
  std::optional<IntervalOptions> interval;
};

// The last model is kept, so a change of `adjust`, derivative, interval or locations makes no pass over the
// rows.
struct ModelCache {
  struct Fitted : adaptive::Model {
    Fitted(const Observations& rows, const adaptive::ModelOptions& options)
        : Model(adaptive::fitModel(rows, options)) {}
  };

  explicit ModelCache(PreparedSample& data) : rows(observationsOf(data.sorted())) {}

  const adaptive::Model& modelFor(const adaptive::ModelOptions& options) {
    return last.get(options, rows, options);
  }

  Observations rows;
  Memo<adaptive::ModelOptions, Fitted> last;
};

class AdaptiveEstimator final : public Estimator {
 public:
  AdaptiveEstimator(const AdaptiveOptions& options, PreparedSample& data)
      : Estimator(data), options_(options), model_(data.cache<ModelCache>().modelFor(options.model)) {}

  Estimate fit(Targets targets) override;
  Column weights(double x0) override;
  Diagnostics diagnose() override;

 private:
  // Shares out an amount per unit of weight at each distinct x among its rows.
  Column byRow(const Column& perWeight);

  AdaptiveOptions options_;
  const adaptive::Model& model_;
};

Estimate AdaptiveEstimator::fit(Targets targets) {
  const Response response = data_.facts().response;
  const BlendedCurve curve(model_, options_.adjust, options_.derivative, /*withLeverage=*/false);
  const double scale = curve.model().design.runs.scale;
  const double perUnit = integerPower(scale, options_.derivative);
  const std::size_t size = targets.x.size();

  Estimate estimate;
  estimate.y = Column(size);
  estimate.bandwidths = Column(size);
  for (std::size_t i = 0; i < size; ++i) {
    const adaptive::Place place = curve.locate(scale * targets.x[i]);
    estimate.y[i] = response.restore(perUnit * curve.at(place), options_.derivative);
    estimate.bandwidths[i] = curve.bandwidthAt(place) / scale;
  }
  // The curve has no gaps, so a NaN means that squared distances or residuals left the range of a double.
  if (options_.derivative == 0 && std::ranges::any_of(estimate.y, [](double y) { return std::isnan(y); })) {
    fail(ErrorCode::invalidData, {"The data span too many orders of magnitude for the default curve. Take "
                                  "logarithms, or leave out the far rows."});
  }
  if (!options_.interval) return estimate;

  const adaptive::Band band(curve, *options_.interval);
  for (Column* column : {&estimate.lower, &estimate.upper, &estimate.se}) *column = Column(size);
  for (std::size_t i = 0; i < size; ++i) {
    const double x = scale * targets.x[i];
    const double y = estimate.y[i];
    const double centre = band.isLopsided() ? response.restore(band.centre(x)) : y;
    const double halfWidth = band.halfWidth(x);
    estimate.lower[i] = std::min(y, centre - response.scale * perUnit * halfWidth);
    estimate.upper[i] = std::max(y, centre + response.scale * perUnit * halfWidth);
    estimate.se[i] = response.scale * perUnit * band.standardError(x);
  }
  return estimate;
}

Column AdaptiveEstimator::byRow(const Column& perWeight) {
  const SortedSample& sample = data_.sorted();
  Column amounts(sample.rows);
  for (std::size_t point = 0; point < sample.points(); ++point) {
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      const double weight = model_.weights.empty() ? sample.weight(row) : model_.weights[row];
      amounts[row] = perWeight[point] * weight / model_.design.runs.unitWeight;
    }
  }
  return amounts;
}

Diagnostics AdaptiveEstimator::diagnose() {
  const SortedSample& sample = data_.sorted();
  const BlendedCurve curve(model_, options_.adjust, 0);
  const double scale = model_.design.runs.scale;
  Column fitted(sample.points());
  Column leveragePerWeight(sample.points());
  Column bandwidths(sample.points());
  for (std::size_t point = 0; point < sample.points(); ++point) {
    const double x = scale * sample.x[point];
    fitted[point] = curve.at(x);
    leveragePerWeight[point] = curve.leveragePerWeightAt(x);
    bandwidths[point] = curve.bandwidthAt(x) / scale;
  }
  return diagnosticsOf(sample, median(bandwidths), fitted, byRow(leveragePerWeight),
                       [](std::size_t) { return notANumber; });
}

Column AdaptiveEstimator::weights(double x0) {
  const SortedSample& sample = data_.sorted();
  const adaptive::Runs& runs = model_.design.runs;
  const Column ofRuns = BlendedCurve(model_, options_.adjust, options_.derivative).weightsAt(runs.scale * x0);
  const double perUnit = integerPower(runs.scale, options_.derivative);
  Column perWeight(sample.points());
  int run = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    while (run + 1 < runs.size() && runs.lastX[run] < runs.scale * sample.x[point]) ++run;
    perWeight[point] = perUnit * ofRuns[run] / runs.weight[run];
  }
  return byRow(perWeight);
}

}  // namespace

EstimatorPointer createAdaptive(const ResolvedOptions& options, PreparedSample& data) {
  const Options& given = options.given;
  const adaptive::ModelOptions model{options.robust, given.correlation == Correlation::automatic};
  return std::make_unique<AdaptiveEstimator>(
      AdaptiveOptions{model, given.adjust, given.derivative, given.interval}, data);
}

}  // namespace kernreg
