#pragma once

#include "multivariate/data/table.hpp"

namespace kernreg::models {

// A row beyond a gap of so many times the length of the rest is out of any useful kernel's reach.
inline constexpr double farGap = 2;

// The rows that are far from the rest in fewer than `columns` columns. A value is far when a gap parts it
// from the middle of its column, `gap` times as long as all that lies within. If many rows are far, none is.
Indices nearRows(const Table& x, double gap, int columns = 1);

}  // namespace kernreg::models
