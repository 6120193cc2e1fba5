#include "models/shared/far_rows.hpp"

#include <algorithm>

#include "numerics/extent.hpp"

namespace kernreg::models {
namespace {

constexpr std::size_t minRows = 20;
constexpr double maxFarShare = 0.25;

// Grows from the middle nine tenths for as long as the next value is within reach.
Extent nearExtent(Values x, double gap) {
  const double tail = std::max(0.05, 1.5 / static_cast<double>(x.size()));
  Extent near{quantile(x, tail), quantile(x, 1 - tail)};
  if (near.length() == 0) return extentOf(x);
  while (true) {
    const double reach = gap * near.length();
    Extent grown = near;
    for (const double value : x) {
      if (value >= near.min - reach && value <= near.max + reach) grown.include(value);
    }
    if (grown.min == near.min && grown.max == near.max) return near;
    near = grown;
  }
}

}  // namespace

Indices nearRows(const Table& x, double gap, int columns) {
  Buffer<int> farColumns(x.rows(), 0);
  for (int j = 0; j < x.columns() && x.rows() >= minRows; ++j) {
    const Extent near = nearExtent(x.column(j), gap);
    for (std::size_t row = 0; row < x.rows(); ++row)
      farColumns[row] += x(row, j) < near.min || x(row, j) > near.max;
  }
  Indices rows = rowsWhere(x.rows(), [&](std::size_t row) { return farColumns[row] < columns; });
  const auto farShare = static_cast<double>(x.rows() - rows.size()) / static_cast<double>(x.rows());
  return farShare > maxFarShare ? rowRange(0, x.rows()) : std::move(rows);
}

}  // namespace kernreg::models
