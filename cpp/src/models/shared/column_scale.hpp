#pragma once

#include <optional>
#include <vector>

#include "data/axis_transform.hpp"
#include "multivariate/data/dataset.hpp"
#include "multivariate/data/spread.hpp"

// One distance serves a whole column only if its rows are spread about evenly. Where they crowd in one place
// and trail far off, any width is too wide for the crowd or too narrow for the trail.
namespace kernreg::models {

// How a kernel sees a column.
struct ColumnScale {
  Moments moments;  // of the warped values
  std::optional<AsinhTransform> warp = {};

  double operator()(double x) const;
};

struct ScaledColumns {
  std::vector<ColumnScale> scales;
  // The rows that lie far from the rest in no column. Only these set the moments, and should tune a kernel.
  Indices nearRows;
};

// Warps each column that has a long tail, unless y is a simple curve of it as it is, and standardises them
// all. The rows must be in random order, and have weights.
ScaledColumns scaleColumns(const Dataset& data, std::span<const int> columns);

void applyScales(Table& x, std::span<const ColumnScale> scales);
Table scaledCopy(const Table& x, std::span<const ColumnScale> scales);

}  // namespace kernreg::models
