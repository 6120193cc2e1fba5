#pragma once

#include <optional>
#include <vector>

#include "multivariate/data/dataset.hpp"
#include "multivariate/data/spread.hpp"

// One distance serves a whole column only if its rows are spread about evenly. Where they crowd in one place
// and trail far off, any width is too wide for the crowd or too narrow for the trail.
namespace kernreg::models {

// x ↦ centre + width × asinh((x − centre)/width): x itself near the centre, and a logarithm far from it.
struct Warp {
  double centre = 0;
  double width = 1;

  double operator()(double x) const;
};

// How a kernel sees a column.
struct ColumnScale {
  multivariate::Moments moments;  // of the warped values
  std::optional<Warp> warp = {};

  double operator()(double x) const;
};

struct EvenedColumns {
  std::vector<ColumnScale> scales;
  // The rows that lie far from the rest in no column. Only these set the moments, and should tune a kernel.
  Indices nearRows;
};

// Warps each column that has a long tail, unless y is a simple curve of it as it is, and standardises them
// all. The rows must be in random order, and have weights.
EvenedColumns evenOut(const Dataset& data, std::span<const int> columns);

void applyScales(Table& x, std::span<const ColumnScale> scales);

}  // namespace kernreg::models
