#include "models/metric/learned_metric.hpp"

#include <numeric>

#include "models/shared/far_rows.hpp"
#include "multivariate/data/effort.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/numbers.hpp"
#include "numerics/progress_stage.hpp"
#include "numerics/sort.hpp"

namespace kernreg::models {
namespace {

constexpr int maxColumns = 2000;
constexpr int maxColumnsWhenFull = 200;
constexpr std::size_t maxRowsToRefit = 2500;

void checkShape(const Dataset& data, const MetricOptions& options) {
  const int columns = data.x.columns();
  const bool dense = options.form == MetricForm::full || options.form == MetricForm::lowRank;
  if (const int limit = dense ? maxColumnsWhenFull : maxColumns; columns > limit) {
    fail(ErrorCode::tooLarge, {columns, " columns exceed the limit of ", limit, " for a ",
                               dense ? "full or low-rank" : "learned", " metric."});
  }
  if (options.rank && (*options.rank < 1 || *options.rank > columns))
    failOption("rank", {"rank is ", *options.rank, ", but there are ", columns, " columns."});
  if (data.size() < 3) {
    fail(ErrorCode::invalidData,
         {"Learning a metric needs 3 rows of positive weight, not ", data.size(), "."});
  }
}

}  // namespace

LearnedMetric::Surface::Surface(Dataset data, const Metric& metric, bool withPlane) : metric_(metric) {
  if (withPlane) {
    // A far row would tilt the plane, or else spread its vast residual along a column that the metric
    // ignores.
    data = data.take(nearRows(data.x, farGap));
    addMultiple(data.y, -1, plane_.emplace(data).predict(data.x));
  }
  rows_ = MappedRows(metric.map(data.x), data.weights);
  response_ = standardise(data.y, data.weights);
  residuals_ = std::move(data.y);
}

Column LearnedMetric::Surface::at(const Table& locations) const {
  Column estimates = plane_ ? plane_->predict(locations) : Column(locations.rows(), 0.0);
  const Table weights = rows_.smootherWeights(metric_.map(locations));
  for (int i = 0; i < weights.columns(); ++i)
    estimates[i] += response_.mean + response_.spread * dot(weights.column(i), residuals_);
  return estimates;
}

LearnedMetric::LearnedMetric(Dataset data, const MetricOptions& options) : FittedModel(data) {
  dropWeightlessRows(data);
  checkShape(data, options);
  prepareRows(data);
  warnOfConstants(data.x);
  std::vector<int> columns(data.x.columns());
  std::iota(columns.begin(), columns.end(), 0);
  ScaledColumns scaled = scaleColumns(data, columns);
  scales_ = std::move(scaled.scales);
  // By the bulk of each column, so that a tail that was left as it is does not squeeze the other rows
  // together.
  for (const int j : columns) {
    ColumnScale& scale = scales_[j];
    Column seen = take(data.x.column(j), scaled.nearRows);
    const double middle = median(data.x.column(j));
    if (scale.warp) seen = (*scale.warp)(seen);
    scale.moments = {scale.warp ? (*scale.warp)(middle) : middle, multivariate::robustSpread(seen)};
  }
  Dataset seen = sliceRows(data, 0, data.size());
  applyScales(seen.x, scales_);
  ProgressStage stage(0, options.fallback ? 0.9 : 1);
  chooseMetric(rowsToTuneOn(seen.take(scaled.nearRows)), options);
  surface_ = std::make_unique<Surface>(std::move(seen), chosen_.metric, hasPlane_);
  stage.advance(1);
  if (options.fallback) prepareFallback(data);
}

void LearnedMetric::chooseMetric(Dataset tuning, const MetricOptions& options) {
  const double independent =
      static_cast<double>(tuning.clusters.empty() ? tuning.size() : countLabels(tuning.clusters));
  const bool triesPlane = options.fallback && canFitLine(independent, tuning.x.columns() + 1);
  standardise(tuning.y, tuning.weights);
  ProgressStage stage(0, triesPlane ? 0.5 : 1);
  chosen_ = searchMetric(tuning, options);
  if (triesPlane) {
    stage.advance(1);
    const LinearFit plane(tuning);
    addMultiple(tuning.y, -1, plane.predict(tuning.x));
    // The plane has seen the rows that are left out, so its residuals are too small by about this factor.
    const double flattery = 1 - plane.system().rank() / independent;
    const double spread = standardise(tuning.y, tuning.weights).spread / flattery;
    ChosenMetric ofResiduals = searchMetric(tuning, options);
    hasPlane_ = square(spread) * ofResiduals.error < chosen_.error;
    if (hasPlane_) chosen_ = std::move(ofResiduals);
  }
  if (const std::optional<int> rank = chosen_.metric.rank) {
    // A rotation changes no distance, and this one puts the directions that matter most first.
    chosen_.metric = Metric::fromMatrix(leadingRows(chosen_.metric.matrix(), *rank));
  } else {
    for (double& entry : chosen_.metric.entries) entry = std::abs(entry);
  }
}

void LearnedMetric::prepareFallback(const Dataset& data) {
  const auto refit = [&](Dataset training, const Table& locations) {
    return Surface(std::move(training), chosen_.metric, hasPlane_).at(locations);
  };
  const Table map = chosen_.metric.matrix();
  std::vector<double> lengths(map.columns());
  for (int j = 0; j < map.columns(); ++j) lengths[j] = 1 / std::sqrt(2 * dot(map.column(j), map.column(j)));
  fallback_ = ScaledFallback::create(data, scales_, lengths, {.maxRows = maxRowsToRefit}, refit);
}

Table LearnedMetric::matrix() const {
  Table result = chosen_.metric.matrix();
  for (int j = 0; j < result.columns(); ++j) {
    const double spread = scales_[j].moments.spread;
    for (double& entry : result.column(j)) entry = spread > 0 ? entry / spread : 0;
  }
  return result;
}

Column LearnedMetric::predict(const Table& locations) const {
  const double pairs = static_cast<double>(surface_->rows()) * static_cast<double>(locations.rows());
  checkEffort(pairs * (4 + 0.2 * chosen_.metric.rank.value_or(locations.columns())), locations.rows(),
              "Ask for fewer at a time, or use kernelRidge, whose predictions do not visit every row.");
  return answerInBlocks(locations, names(), surface_->blockRows(), [this](const Table& block) {
    const Table seen = scaledCopy(block, scales_);
    Column estimates = surface_->at(seen);
    if (fallback_) fallback_->apply(block, seen, estimates);
    return estimates;
  });
}

Table LearnedMetric::transform(const Table& locations) const {
  refuseInfinities(locations, names());
  Table result = chosen_.metric.map(scaledCopy(locations, scales_));
  for (std::size_t row = 0; row < result.rows(); ++row) {
    if (locations.isComplete(row)) continue;
    for (int k = 0; k < result.columns(); ++k) result(row, k) = notANumber;
  }
  return result;
}

}  // namespace kernreg::models
