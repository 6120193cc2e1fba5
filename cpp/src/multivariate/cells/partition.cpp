#include "multivariate/cells/partition.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"

namespace kernreg::multivariate {
namespace {

// In bandwidths: the side of a cube that holds as much as a window does, and the least side of a cell.
constexpr double windowSide = 8;
constexpr double finestSide = 1.0 / 16;
// In spreads: the length that holds nearly all of a column.
constexpr double columnLength = 6;
// A tight crowd has slopes of its own, so no cell holds more than this share of the rows unless they are
// tied.
constexpr double maxRowShare = 1.0 / 320;

using Rows = std::span<std::uint32_t>;

struct Cut {
  Values key;
  double value = 0;  // Rows at or below it go first.
};

// Across the key along which the rows span the most sides, between two whole cells.
std::optional<Cut> chooseCut(std::span<const Values> keys, Values sides, RowIndices rows, bool isCrowded) {
  std::optional<Cut> cut;
  double mostSides = isCrowded ? 0 : 1;
  for (std::size_t j = 0; j < keys.size(); ++j) {
    Extent extent;
    for (const std::uint32_t row : rows) extent.include(keys[j][row]);
    if (extent.length() == 0) continue;
    const double spanned = j < sides.size() && sides[j] > 0 ? extent.length() / sides[j] : infinity;
    // Rounding must not choose between columns that span as much.
    if (!(spanned > mostSides * (1 + 1e-6))) continue;
    mostSides = spanned;
    const double cells = std::clamp(std::ceil(spanned), 2.0, 1e6);
    // Nor decide the side of the rows on a grid, which often lie at a simple fraction.
    const double share = std::floor(cells / 2) / cells + 1e-5;
    cut = Cut{keys[j], std::min(mix(extent.min, extent.max, share), std::nextafter(extent.max, -infinity))};
  }
  return cut;
}

}  // namespace

std::vector<double> cellSides(const Sample& sample, const Window& window, const CellBudget& budget) {
  std::vector<double> spreads(sample.continuous);
  for (int j = 0; j < sample.continuous; ++j)
    spreads[j] = robustSpread(sample.data.x.column(j), sample.counts());

  std::vector<double> sides(sample.continuous);
  for (double share = finestSide;; share = std::min(1.0, 1.1 * share)) {
    double inWindow = 1;
    for (int j = 0; j < sample.continuous; ++j) {
      const double bandwidth = 1 / window.inverseBandwidth[j];
      sides[j] = std::min(share * bandwidth, budget.maxSide * spreads[j]);
      inWindow *= std::max(1.0, std::min(windowSide * bandwidth, columnLength * spreads[j]) / sides[j]);
    }
    if (share == 1 || inWindow <= budget.inWindow) return sides;
  }
}

void forEachCell(const Sample& sample, Values sides, Values labels, FunctionRef<void(RowIndices)> visit) {
  std::vector<Values> keys = keysOf(sample.data.x);
  if (!labels.empty()) keys.push_back(labels);
  const double maxRows = maxRowShare * static_cast<double>(sample.size());

  Indices order = rowRange(0, sample.size());
  std::vector<Rows> uncut{order};
  while (!uncut.empty()) {
    const Rows rows = uncut.back();
    uncut.pop_back();
    const std::optional<Cut> cut = chooseCut(keys, sides, rows, static_cast<double>(rows.size()) > maxRows);
    if (!cut) {
      visit(rows);
      continue;
    }
    const auto goesFirst = [&](std::uint32_t row) { return cut->key[row] <= cut->value; };
    const std::size_t first = std::partition(rows.begin(), rows.end(), goesFirst) - rows.begin();
    uncut.insert(uncut.end(), {rows.subspan(first), rows.first(first)});
  }
}

}  // namespace kernreg::multivariate
