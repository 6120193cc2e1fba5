#pragma once

#include <memory>

#include "estimators/prepared_sample.hpp"
#include "kernreg/results.hpp"
#include "summary/sparse_cells.hpp"

namespace kernreg {

// Any number of rows, reduced to cells `resolution` wide from which their curves follow.
class CellSummary {
 public:
  CellSummary(double resolution, WeightType weightType);

  void add(Column x, Column y, Column w = {});
  // Merges in another summary's cells, of the same resolution.
  void add(std::span<const CellRecord> records);

  // The default curve, or a local polynomial with a named kernel. Its counts of rows are not set.
  Curve smooth(Options options);

  // Each cell's mean x, then each one's mean y, then their counts of rows.
  Column means() const;

  const SparseCells& cells() const { return cells_; }
  WeightType weightType() const { return weightType_; }

 private:
  SparseCells cells_;
  WeightType weightType_;
  // By LocalSource, until the cells change.
  std::array<std::unique_ptr<PreparedSample>, 2> prepared_;
};

}  // namespace kernreg
