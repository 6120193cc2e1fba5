#include "multivariate/data/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/error.hpp"
#include "numerics/extent.hpp"

namespace kernreg {
namespace {

// Returns whether any value is missing.
bool checkColumn(Values values, std::string_view name) {
  if (!std::isnan(extentOf(values).min)) return false;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isinf(values[row])) failRow(row, {name, " at row ", row, " is ", values[row], "."});
  }
  return true;
}

bool checkTable(const Table& x, std::span<const std::string> names) {
  bool anyMissing = false;
  for (int j = 0; j < x.columns(); ++j)
    anyMissing |= checkColumn(x.column(j), message({"Column \"", names[j], "\""}));
  return anyMissing;
}

Indices completeRows(const Dataset& data) {
  return rowsWhere(data.size(), [&](std::size_t row) {
    return data.x.isComplete(row) && !std::isnan(data.y[row]) && !std::isnan(data.weight(row)) &&
           (data.clusters.empty() || !std::isnan(data.clusters[row]));
  });
}

void checkClusters(const Dataset& data) {
  Extent labels;
  for (std::size_t row = 0; row < data.clusters.size(); ++row) {
    if (data.weight(row) > 0) labels.include(data.clusters[row]);
  }
  if (labels.length() == 0)
    failOption("cluster", {"cluster has one label, but needs at least two."}, ErrorCode::invalidData);
}

}  // namespace

Dataset Dataset::take(RowIndices rows) const {
  Indices sources(rows);
  for (std::uint32_t& row : sources) row = inputRow(row);
  return {names,
          x.take(rows),
          kernreg::take(y, rows),
          kernreg::take(weights, rows),
          std::move(sources),
          kernreg::take(clusters, rows)};
}

void checkCells(double rows, int columns) {
  // Five such tables fill WebAssembly's address space.
  constexpr double maxCells = 100'000'000;
  if (rows * columns > maxCells) {
    fail(ErrorCode::tooLarge,
         {rows, " rows of ", columns, " columns exceed the limit of ", maxCells, " cells."});
  }
}

Dataset usableRows(Dataset data) {
  bool anyMissing = checkTable(data.x, data.names);
  anyMissing |= checkColumn(data.y, "y");
  anyMissing |= checkColumn(data.weights, "weights");
  anyMissing |= checkColumn(data.clusters, "cluster");
  for (std::size_t row = 0; row < data.weights.size(); ++row) {
    if (data.weights[row] < 0)
      failRow(row, {"weights at row ", row, " is ", data.weights[row], ", which is negative."});
  }

  if (anyMissing) data = data.take(completeRows(data));
  if (data.size() == 0) fail(ErrorCode::invalidData, {"There is no usable row: none has all of its values."});
  if (!data.weights.empty() && std::ranges::max(data.weights) == 0) {
    fail(ErrorCode::invalidData, {"There is no usable row: all the weights are 0."});
  }
  checkClusters(data);
  return data;
}

void refuseInfinities(const Table& x, std::span<const std::string> names) {
  checkTable(x, names);
}

void dropWeightlessRows(Dataset& data) {
  if (data.weights.empty() || extentOf(data.weights).min > 0) return;
  data = data.take(rowsWhere(data.size(), [&](std::size_t row) { return data.weights[row] > 0; }));
}

double normaliseToMeanOne(std::span<double> weights) {
  // First by the largest, so that the sum cannot overflow.
  const double largest = extentOf(weights).max;
  for (double& weight : weights) weight /= largest;
  const double mean =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  for (double& weight : weights) weight /= mean;
  return largest * mean;
}

}  // namespace kernreg
