#include "models/metric/learned_metric.hpp"

#include <numeric>

#include "models/shared/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/numbers.hpp"
#include "numerics/sort.hpp"

namespace kernreg::models {
namespace {

constexpr int maxColumns = 2000;
constexpr int maxColumnsWhenFull = 200;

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
  applyScales(data.x, scales_);
  response_ = standardise(data.y, data.weights);
  chosen_ = searchMetric(data, scaled.nearRows, options);
  if (const std::optional<int> rank = chosen_.metric.rank) {
    // A rotation changes no distance, and this one puts the directions that matter most first.
    chosen_.metric = Metric::fromMatrix(leadingRows(chosen_.metric.matrix(), *rank));
  } else {
    for (double& entry : chosen_.metric.entries) entry = std::abs(entry);
  }
  rows_ = MappedRows(chosen_.metric.map(data.x), data.weights);
  y_ = std::move(data.y);
}

Table LearnedMetric::matrix() const {
  Table result = chosen_.metric.matrix();
  for (int j = 0; j < result.columns(); ++j) {
    const double spread = scales_[j].moments.spread;
    for (double& entry : result.column(j)) entry = spread > 0 ? entry / spread : 0;
  }
  return result;
}

Table LearnedMetric::map(Table locations) const {
  applyScales(locations, scales_);
  return chosen_.metric.map(locations);
}

Column LearnedMetric::predict(const Table& locations) const {
  return answerInBlocks(locations, names(), rows_.blockRows(), [this](Table block) {
    const Table weights = rows_.smootherWeights(map(std::move(block)));
    Column estimates(weights.columns());
    for (int i = 0; i < weights.columns(); ++i)
      estimates[i] = response_.mean + response_.spread * dot(weights.column(i), y_);
    return estimates;
  });
}

Table LearnedMetric::transform(const Table& locations) const {
  refuseInfinities(locations, names());
  Table result = map(locations.copy());
  for (std::size_t row = 0; row < result.rows(); ++row) {
    if (locations.isComplete(row)) continue;
    for (int k = 0; k < result.columns(); ++k) result(row, k) = notANumber;
  }
  return result;
}

}  // namespace kernreg::models
