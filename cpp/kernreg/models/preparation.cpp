#include "kernreg/models/preparation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernreg/multivariate/copies.hpp"
#include "kernreg/support/error.hpp"
#include "kernreg/support/extent.hpp"
#include "kernreg/support/progress.hpp"

namespace kernreg::models {
namespace {

std::vector<std::uint32_t> rowRange(std::size_t first, std::size_t end) {
  std::vector<std::uint32_t> rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

}  // namespace

Moments momentsOf(Values values, Values weights) {
  // In units of the range, so that neither an offset nor a square can overflow.
  const double range = extentOf(values).length();
  if (range == 0) return {values[0], 0};
  if (std::isinf(range))
    fail(ErrorCode::invalidData, {"A column spans more than a double can hold. Rescale it."});
  double total = 0;
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    total += weight;
    sum += weight * ((values[i] - values[0]) / range);
  }
  const double mean = values[0] + sum / total * range;
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    squares += (weights.empty() ? 1 : weights[i]) * square((values[i] - mean) / range);
  }
  return {mean, range * std::sqrt(squares / total)};
}

Moments standardise(std::span<double> values, Values weights) {
  const Moments moments = momentsOf(values, weights);
  for (double& value : values) value = moments.standardise(value);
  return moments;
}

std::vector<Moments> standardise(Table& x) {
  std::vector<Moments> moments(x.columns());
  for (int j = 0; j < x.columns(); ++j) moments[j] = standardise(x.column(j));
  return moments;
}

void standardiseBy(Table& x, std::span<const Moments> moments) {
  for (int j = 0; j < x.columns(); ++j) {
    for (double& value : x.column(j)) value = moments[j].standardise(value);
  }
}

double normaliseWeights(Dataset& data) {
  if (data.weights.empty()) {
    data.weights = Column(data.size(), 1.0);
    return 1;
  }
  std::vector<std::uint32_t> rows = rowRange(0, data.size());
  if (std::erase_if(rows, [&](std::uint32_t row) { return data.weights[row] == 0; }) > 0)
    data = data.take(rows);
  const double mean = momentsOf(data.weights).mean;
  // The floor keeps a weight's reciprocal finite.
  for (double& weight : data.weights) weight = std::max(weight / mean, 1e-100);
  return mean;
}

std::vector<std::string> noteConstants(const Dataset& data) {
  std::vector<std::string> warnings;
  for (int j = 0; j < data.x.columns(); ++j) {
    if (extentOf(data.x.column(j)).length() > 0) continue;
    warnings.push_back(message({"Column \"", data.names[j], "\" is constant, so the fit ignores it."}));
  }
  return warnings;
}

Table sliceRows(const Table& x, std::size_t first, std::size_t end) {
  return x.take(rowRange(first, std::min(end, x.rows())));
}

Dataset sliceRows(const Dataset& data, std::size_t first, std::size_t end) {
  return data.take(rowRange(first, std::min(end, data.size())));
}

Table takeColumns(const Table& x, std::span<const int> columns) {
  Table result(x.rows(), static_cast<int>(columns.size()));
  for (int j = 0; j < result.columns(); ++j)
    std::ranges::copy(x.column(columns[j]), result.column(j).begin());
  return result;
}

Dataset tuningRows(const Dataset& data, std::size_t most) {
  Random random(1);
  const Dataset drawn = data.take(sampleRows(data.size(), most, random));
  return drawn.take(originalRows(drawn));
}

Column answerInBlocks(const Table& locations, std::span<const std::string> names, std::size_t blockRows,
                      FunctionRef<Column(Table)> answer) {
  refuseInfinities(locations, names);
  Column result(locations.rows(), notANumber);
  std::vector<std::uint32_t> rows;
  for (std::size_t row = 0; row < locations.rows();) {
    reportProgress(static_cast<double>(row) / static_cast<double>(locations.rows()));
    for (rows.clear(); row < locations.rows() && rows.size() < blockRows; ++row) {
      if (locations.isComplete(row)) rows.push_back(row);
    }
    if (rows.empty()) break;
    const Column values = answer(locations.take(rows));
    for (std::size_t i = 0; i < rows.size(); ++i) result[rows[i]] = values[i];
  }
  return result;
}

}  // namespace kernreg::models
