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
  if (const int most = dense ? maxColumnsWhenFull : maxColumns; columns > most) {
    fail(ErrorCode::tooLarge, {columns, " columns exceed the limit of ", most, " for a ",
                               dense ? "full or low-rank" : "learned", " metric."});
  }
  if (options.form == MetricForm::lowRank && (options.rank < 1 || options.rank > columns)) {
    fail(ErrorCode::invalidOption, {"rank is ", options.rank, ", but there are ", columns, " columns."});
  }
  if (data.size() < 3) {
    fail(ErrorCode::invalidData,
         {"Learning a metric needs 3 rows of positive weight, not ", data.size(), "."});
  }
}

}  // namespace

LearnedMetric::LearnedMetric(Dataset data, const MetricOptions& options)
    : size_(data.size()), names_(data.names) {
  dropWeightlessRows(data);
  checkShape(data, options);
  prepareRows(data);
  warnings_ = noteConstants(data);
  std::vector<int> columns(data.x.columns());
  std::iota(columns.begin(), columns.end(), 0);
  EvenedColumns evened = evenOut(data, columns);
  scales_ = std::move(evened.scales);
  // By the bulk of each column, so that a tail that was left as it is does not squeeze the other rows
  // together.
  for (const int j : columns) {
    ColumnScale& scale = scales_[j];
    Column seen = take(data.x.column(j), evened.nearRows);
    const double middle = median(data.x.column(j));
    if (scale.warp) std::ranges::transform(seen, seen.begin(), *scale.warp);
    scale.moments = {scale.warp ? (*scale.warp)(middle) : middle, multivariate::robustSpread(seen)};
  }
  applyScales(data.x, scales_);
  response_ = standardise(data.y, data.weights);
  chosen_ = searchMetric(data, evened.nearRows, options);
  if (chosen_.metric.isDiagonal()) {
    for (double& entry : chosen_.metric.entries) entry = std::abs(entry);
  } else {
    // A rotation changes no distance, and this one puts the directions that matter most first.
    chosen_.metric = Metric::fromMatrix(leadingRows(chosen_.metric.matrix(), chosen_.metric.rank));
  }
  rows_ = MappedRows(chosen_.metric.map(data.x), data.weights);
  y_ = std::move(data.y);
}

Table LearnedMetric::matrix() const {
  Table result = chosen_.metric.matrix();
  for (int j = 0; j < result.columns(); ++j) {
    for (double& entry : result.column(j)) entry *= scales_[j].moments.perSpread();
  }
  return result;
}

Table LearnedMetric::map(Table locations) const {
  applyScales(locations, scales_);
  return chosen_.metric.map(locations);
}

Column LearnedMetric::predict(const Table& locations) const {
  return answerInBlocks(locations, names_, rows_.blockRows(), [this](Table block) {
    const Table shares = rows_.shares(map(std::move(block)));
    Column estimates(shares.columns());
    for (int i = 0; i < shares.columns(); ++i)
      estimates[i] = response_.mean + response_.spread * dot(shares.column(i), y_);
    return estimates;
  });
}

Table LearnedMetric::transform(const Table& locations) const {
  refuseInfinities(locations, names_);
  Table result = map(locations.copy());
  for (std::size_t row = 0; row < result.rows(); ++row) {
    if (locations.isComplete(row)) continue;
    for (int k = 0; k < result.columns(); ++k) result(row, k) = notANumber;
  }
  return result;
}

}  // namespace kernreg::models
