#pragma once

#include "multivariate/neighbours/sample.hpp"

namespace kernreg::multivariate {

// How fine the cells of a pooled sample are.
struct CellBudget {
  // About how many a window may hold.
  double inWindow = 0;
  // The longest side, in spreads of its column.
  double maxSide = infinity;
};

// The longest side of a cell along each continuous column: the least share of a bandwidth that keeps to the
// budget, but never more than a bandwidth.
std::vector<double> cellSides(const Sample& sample, const Window& window, const CellBudget& budget);

// Cuts the rows as a k-d tree does, until each cell is within `sides` and has one level of each category and
// one of the `labels`, if any. Calls `visit` on each. The cuts follow from the rows' values, and not from
// their order.
void forEachCell(const Sample& sample, Values sides, Values labels, FunctionRef<void(RowIndices rows)> visit);

}  // namespace kernreg::multivariate
