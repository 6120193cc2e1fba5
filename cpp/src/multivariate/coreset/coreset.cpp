#include "multivariate/coreset/coreset.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"
#include "numerics/error.hpp"

namespace kernreg::multivariate {
namespace {

// A level is a cell of its own, which a side of NaN stands for.
double cellOf(double x, double side) {
  return std::isnan(side) ? x : std::floor(x / side);
}

std::vector<double> bandwidthsFor(const Dataset& data, const CoresetOptions& options) {
  const auto dimension = static_cast<int>(std::ranges::count(options.types, ColumnType::continuous));
  std::vector<double> bandwidths(data.x.columns(), notANumber);
  for (int j = 0; j < data.x.columns(); ++j) {
    if (options.types[j] != ColumnType::continuous) continue;
    const std::optional<double> given = options.bandwidths[j];
    bandwidths[j] = given ? *given
                          : referenceBandwidth(robustSpread(data.x.column(j)),
                                               static_cast<double>(data.size()), dimension);
    // Any width serves a constant column.
    if (bandwidths[j] == 0) bandwidths[j] = 1;

    const Extent extent = extentOf(data.x.column(j));
    if (std::isinf(std::max(-extent.min, extent.max) / (bandwidths[j] * options.cellWidth))) {
      fail(ErrorCode::invalidOption,
           {"bandwidth.", data.names[j], " is ", bandwidths[j], ", too small for its values."});
    }
  }
  return bandwidths;
}

// From the cell's first value, so that an offset costs no accuracy.
double meanOver(RowIndices cell, Values values, const Dataset& data, double weight) {
  double sum = 0;
  for (const std::uint32_t row : cell) sum += data.weight(row) / weight * (values[row] - values[cell[0]]);
  return values[cell[0]] + sum;
}

// The rows of each occupied cell, which are runs of `order`.
std::vector<RowIndices> findCells(const Table& x, Values sides, Indices& order) {
  Table cells(x.rows(), x.columns());
  std::vector<Values> keys;
  for (int j = 0; j < x.columns(); ++j) {
    for (std::size_t row = 0; row < x.rows(); ++row) cells(row, j) = cellOf(x(row, j), sides[j]);
    keys.emplace_back(cells.column(j));
  }
  order = sortRows(keys);
  std::vector<RowIndices> runs;
  forEachTie(order, keys, [&](RowIndices rows) { runs.push_back(rows); });
  return runs;
}

}  // namespace

Coreset makeCoreset(Dataset data, const CoresetOptions& options) {
  dropWeightlessRows(data);
  Coreset result{{}, bandwidthsFor(data, options), extentOf(data.y)};
  if (options.knownRange.length() >= 0) {
    result.range.include(options.knownRange.min);
    result.range.include(options.knownRange.max);
  }
  if (std::isinf(result.range.length()))
    fail(ErrorCode::invalidData, {"y spans more than a double can hold."});
  std::vector<double> sides = result.bandwidths;
  for (double& side : sides) side *= options.cellWidth;

  Indices order;
  const std::vector<RowIndices> cells = findCells(data.x, sides, order);
  Dataset& rows = result.rows = {data.names, Table(cells.size(), data.x.columns()), Column(cells.size()),
                                 Column(cells.size(), 0.0)};
  for (std::size_t k = 0; k < cells.size(); ++k) {
    for (const std::uint32_t row : cells[k]) rows.weights[k] += data.weight(row);
    rows.y[k] = meanOver(cells[k], data.y, data, rows.weights[k]);
    for (int j = 0; j < data.x.columns(); ++j) {
      // Rounding must not carry a mean over its cell's edge.
      const double first = data.x(cells[k][0], j);
      const double mean = meanOver(cells[k], data.x.column(j), data, rows.weights[k]);
      rows.x(k, j) = cellOf(mean, sides[j]) == cellOf(first, sides[j]) ? mean : first;
    }
  }

  // A row moves by at most its cell's diagonal, and exp(−u²/2) is at most e^(−1/2) steep.
  const auto dimension = static_cast<double>(std::ranges::count(options.types, ColumnType::continuous));
  result.bound = std::exp(-0.5) * std::sqrt(dimension) * options.cellWidth * result.range.length();
  return result;
}

}  // namespace kernreg::multivariate
