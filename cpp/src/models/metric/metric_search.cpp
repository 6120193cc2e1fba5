#include "models/metric/metric_search.hpp"

#include <cmath>

#include "models/shared/preparation.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/lbfgs.hpp"
#include "numerics/numbers.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

// The metric's shape is learnt from at most so many rows, and its size from at most so many.
constexpr std::size_t shapeRows = 2000;
constexpr std::size_t sizeRows = 20'000;
constexpr std::size_t sizeQueries = 1000;
// One row in so many is held out, to judge the forms by.
constexpr std::size_t heldOutEvery = 4;
constexpr std::size_t minToHoldOut = 20;
// A search pauses to look at the held-out rows after each round of so many evaluations.
constexpr int roundEvaluations = 12;
constexpr int maxRounds = 5;
// What a richer form must gain on the held-out rows, as a share of their error.
constexpr double minGain = 0.01;

Metric scaled(Metric metric, double factor) {
  for (double& entry : metric.entries) entry *= factor;
  return metric;
}

// The best multiple of a metric, for the first `count` rows.
Metric resize(const Dataset& data, std::size_t count, const Metric& metric) {
  std::vector<double> slopes(metric.entries.size());
  const auto objective = [&](Values logFactor, std::span<double> gradient) {
    const Metric trial = scaled(metric, std::exp(logFactor[0]));
    const double loss = leaveOneOutLoss(data, count, trial, slopes);
    gradient[0] = dot(slopes, trial.entries);
    return loss;
  };
  const Minimum best =
      minimise(objective, std::array{0.0},
               {.maxEvaluations = 8, .relativeGain = 1e-4, .firstStep = 0.25, .longestStep = 1});
  return scaled(metric, std::exp(best.x[0]));
}

// The loss is flat for very wide and very narrow kernels, so a grid finds the slope to start from.
Metric bestScalar(const Dataset& data) {
  const std::size_t count = std::min(data.size(), sizeQueries / 2);
  Metric best;
  double minLoss = infinity;
  for (int exponent = -2; exponent <= 8; ++exponent) {
    const Metric trial =
        Metric::scalar(data.x.columns(), std::ldexp(1 / std::sqrt(data.x.columns()), exponent));
    const double loss = leaveOneOutLoss(data, count, trial);
    if (loss < minLoss) {
      best = trial;
      minLoss = loss;
    }
  }
  return resize(data, data.size(), best);
}

Metric descend(const Dataset& data, const Metric& start) {
  const auto objective = [&](Values entries, std::span<double> gradient) {
    return leaveOneOutLoss(data, data.size(), {{entries.begin(), entries.end()}, start.rank}, gradient);
  };
  const double typical = std::sqrt(dot(start.entries, start.entries) / data.x.columns());
  const MinimiseOptions options{
      .maxEvaluations = roundEvaluations, .relativeGain = 1e-4, .firstStep = typical / 2};
  return {minimise(objective, start.entries, options).x, start.rank};
}

// Some rows to learn from, and others to tell when learning has turned into overfitting.
class HoldOut {
 public:
  struct Outcome {
    Metric metric;
    double error;
  };

  explicit HoldOut(const Dataset& rows)
      : rows_(rows),
        heldOut_(rows.size() < minToHoldOut ? 0 : rows.size() / heldOutEvery),
        learning_(sliceRows(rows, heldOut_, rows.size())) {}

  bool holdsRowsOut() const { return heldOut_ > 0; }
  Outcome scalar() const { return judge(bestScalar(learning_)); }

  // Descends for as long as the held-out rows gain by it. A first round may only be finding its way.
  Outcome refine(const Metric& start) const {
    ProgressStage stage(0, 1.0 / maxRounds);
    Outcome best = judge(descend(learning_, start));
    for (int round = 1; round < maxRounds; ++round) {
      stage.advance((round + 1.0) / maxRounds);
      Outcome next = judge(descend(learning_, best.metric));
      if (!(next.error < best.error)) break;
      const bool settled = next.error > (1 - minGain) * best.error;
      best = std::move(next);
      if (settled) break;
    }
    return best;
  }

 private:
  Outcome judge(const Metric& metric) const {
    return {metric, leaveOneOutLoss(rows_, holdsRowsOut() ? heldOut_ : rows_.size(), metric)};
  }

  const Dataset& rows_;
  std::size_t heldOut_;
  Dataset learning_;
};

// A map cannot grow along a direction in which it is 0, so the columns that the diagonal dropped get a start.
Metric loosened(Metric diagonal) {
  const double minEntry =
      0.2 * std::sqrt(dot(diagonal.entries, diagonal.entries) / static_cast<double>(diagonal.entries.size()));
  for (double& entry : diagonal.entries) entry = std::max(std::abs(entry), minEntry);
  return Metric::fromMatrix(diagonal.matrix());
}

// Each form starts from the one before it.
ChosenMetric chooseForm(const Dataset& rows, const MetricOptions& options) {
  const HoldOut holdOut(rows);
  const bool automatic = options.form == MetricForm::automatic;
  ProgressStage stage(0, 0.2);
  HoldOut::Outcome best = holdOut.scalar();
  ChosenMetric chosen{best.metric, MetricForm::scalar};
  if (options.form == MetricForm::scalar || (automatic && !holdOut.holdsRowsOut())) return chosen;

  const auto consider = [&](const HoldOut::Outcome& outcome, MetricForm form) {
    if (automatic && !(outcome.error < (1 - minGain) * best.error)) return;
    best = outcome;
    chosen = {outcome.metric, form};
  };
  stage.advance(0.5);
  const int columns = rows.x.columns();
  // Where most columns are noise, the best scalar smooths everything away, and shows no slope towards the
  // rest.
  const HoldOut::Outcome diagonal =
      holdOut.refine(Metric::scalar(columns, std::max(best.metric.entries[0], 1 / std::sqrt(columns))));
  consider(diagonal, MetricForm::diagonal);
  const bool rowsSuffice = square(static_cast<double>(columns)) <= 2.0 * static_cast<double>(rows.size());
  if (options.form == MetricForm::diagonal || (automatic && (!rowsSuffice || columns == 1))) return chosen;

  stage.advance(0.8);
  const HoldOut::Outcome full = holdOut.refine(loosened(diagonal.metric));
  consider(full, MetricForm::full);
  if (!options.rank) return chosen;

  stage.advance(1);
  const Metric& better = (full.error < diagonal.error ? full : diagonal).metric;
  return {holdOut.refine(Metric::fromMatrix(leadingRows(better.matrix(), *options.rank))).metric,
          MetricForm::lowRank};
}

}  // namespace

ChosenMetric searchMetric(const Dataset& data, const MetricOptions& options) {
  const Dataset many = sliceRows(data, 0, sizeRows);
  const Dataset rows = inRunsOfClusters(sliceRows(many, 0, shapeRows), SIZE_MAX);
  ProgressStage stage(0, 0.6);
  ChosenMetric chosen = chooseForm(rows, options);

  // The held-out rows now join in.
  stage.advance(many.size() > rows.size() ? 0.8 : 1);
  chosen.metric = chosen.form == MetricForm::scalar ? resize(rows, rows.size(), chosen.metric)
                                                    : descend(rows, chosen.metric);
  const double learnt =
      chosen.form == MetricForm::scalar ? 1 : static_cast<double>(chosen.metric.entries.size());
  chosen.error =
      leaveOneOutLoss(rows, rows.size(), chosen.metric) * (1 + 2 * learnt / static_cast<double>(rows.size()));
  if (many.size() == rows.size()) return chosen;

  stage.advance(1);
  chosen.metric = resize(many, sizeQueries, chosen.metric);
  if (data.size() > sizeRows && data.clusters.empty()) {
    // A bandwidth shrinks as n^(−1/(4 + d)).
    const int dimension = chosen.metric.rank.value_or(data.x.columns());
    chosen.metric =
        scaled(chosen.metric, std::pow(static_cast<double>(data.size()) / sizeRows, 1.0 / (4 + dimension)));
  }
  return chosen;
}

}  // namespace kernreg::models
