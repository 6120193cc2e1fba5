#include "multivariate/coreset/coreset.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"
#include "numerics/error.hpp"

namespace kernreg::multivariate {
namespace {

using Lengths = std::vector<std::optional<double>>;

// A column of levels has no side: each level is a cell of its own.
double cellOf(double x, std::optional<double> side) {
  return side ? std::floor(x / *side) : x;
}

Lengths bandwidthsFor(const Dataset& data, const CoresetOptions& options) {
  const auto dimension = static_cast<int>(std::ranges::count(options.types, ColumnType::continuous));
  Lengths bandwidths(data.x.columns());
  for (int j = 0; j < data.x.columns(); ++j) {
    if (options.types[j] != ColumnType::continuous) continue;
    const Values x = data.x.column(j);
    const std::optional<double> given = options.bandwidths[j];
    double bandwidth =
        given ? *given : referenceBandwidth(robustSpread(x), static_cast<double>(data.size()), dimension);
    // Any width serves a constant column.
    if (bandwidth == 0) bandwidth = 1;
    const Extent extent = extentOf(x);
    if (std::isinf(std::max(-extent.min, extent.max) / (bandwidth * options.cellWidth))) {
      const std::string option = "bandwidth." + data.names[j];
      failOption(option, {option, " is ", bandwidth, ", too small for its values."});
    }
    bandwidths[j] = bandwidth;
  }
  return bandwidths;
}

// From the cell's first value, so that an offset costs no accuracy.
double meanOver(RowIndices cell, Values values, const Dataset& data, double weight) {
  double sum = 0;
  for (const std::uint32_t row : cell) sum += data.weight(row) / weight * (values[row] - values[cell[0]]);
  return values[cell[0]] + sum;
}

// The rows of each occupied cell, as ranges of `order`.
std::vector<RowIndices> findCells(const Table& x, const Lengths& sides, Indices& order) {
  Table cells(x.rows(), x.columns());
  for (int j = 0; j < x.columns(); ++j) {
    for (std::size_t row = 0; row < x.rows(); ++row) cells(row, j) = cellOf(x(row, j), sides[j]);
  }
  const std::vector<Values> keys = keysOf(cells);
  order = sortRows(keys);
  std::vector<RowIndices> ranges;
  forEachTie(order, keys, [&](RowIndices rows) { ranges.push_back(rows); });
  return ranges;
}

}  // namespace

Coreset makeCoreset(Dataset data, const CoresetOptions& options) {
  dropWeightlessRows(data);
  Coreset result{{}, bandwidthsFor(data, options), extentOf(data.y)};
  for (const double y : options.extremes) result.range.include(y);
  if (std::isinf(result.range.length()))
    fail(ErrorCode::invalidData, {"y spans more than a double can hold."});
  Lengths sides = result.bandwidths;
  for (std::optional<double>& side : sides) {
    if (side) *side *= options.cellWidth;
  }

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
