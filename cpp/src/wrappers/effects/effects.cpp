#include "wrappers/effects/effects.hpp"

#include <cmath>

#include "numerics/error.hpp"
#include "wrappers/adjustment.hpp"
#include "wrappers/effects/mixed_model.hpp"

namespace kernreg {
namespace {

// The time grows as the cube of their number.
constexpr std::size_t maxLabels = 1000;

effects::MixedModel modelOf(const SortedSample& sample) {
  if (sample.labelValues.size() <= maxLabels) return effects::MixedModel(sample);
  failOption("effects",
             {"effects has ", sample.labelValues.size(), " labels, but the most is ", maxLabels,
              ". To allow for labels without estimating them, give cluster."},
             ErrorCode::tooLarge);
}

// The effects, and the rows without them.
struct Adjusted {
  explicit Adjusted(PreparedSample& data) : model(modelOf(data.sorted())) {
    const SortedSample& sample = data.sorted();
    const double scale = sample.response.scale;
    table.resize(sample.labelValues.size());
    for (std::size_t label = 0; label < table.size(); ++label)
      table[label] = {sample.labelValues[label], scale * model.effects[label],
                      scale * model.standardErrors[label], 0};
    Column y = sample.y.copy();
    for (std::size_t row = 0; row < sample.rows; ++row) {
      const double effect = model.effects[sample.labels[row]];
      y[row] -= effect;
      meanSquare += square(effect) / static_cast<double>(sample.rows);
      ++table[sample.labels[row]].n;
    }
    rows = adjustedRows(sample, std::move(y), model.df);
  }

  effects::MixedModel model;
  std::vector<Effect> table;
  double meanSquare = 0;
  std::unique_ptr<PreparedSample> rows;
};

class AverageLabel final : public EstimatorWrapper {
 public:
  AverageLabel(PreparedSample& data, EstimatorPointer inner, const Options& options)
      : EstimatorWrapper(data, std::move(inner)), options_(options) {}

  Estimate fit(Targets targets) override {
    const Adjusted& adjusted = data_.cache<Adjusted>();
    Estimate estimate = inner_->fit(targets);
    estimate.effects = adjusted.table;
    // The effects' errors move the curve slowly, and barely touch its slope.
    if (!options_.interval || estimate.se.empty() || options_.derivative > 0) return estimate;

    const double scale = data_.facts().response.scale;
    Column variances = nearestTo(targets.x, adjusted.model.x, adjusted.model.curveVariances);
    for (std::size_t i = 0; i < variances.size(); ++i) {
      estimate.se[i] = scale * std::sqrt(square(estimate.se[i] / scale) + variances[i]);
      // A new row has an effect in it.
      if (options_.interval->kind == IntervalOptions::Kind::prediction) variances[i] += adjusted.meanSquare;
    }
    widenLimits(estimate, variances, scale, options_.interval->level);
    return estimate;
  }

 private:
  const Options& options_;
};

}  // namespace

EstimatorPointer wrapEffects(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner) {
  return std::make_unique<AverageLabel>(data, inner(*data.cache<Adjusted>().rows), options.given);
}

}  // namespace kernreg
