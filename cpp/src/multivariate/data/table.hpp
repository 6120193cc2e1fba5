#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numerics/extent.hpp"
#include "numerics/sort.hpp"

namespace kernreg {

using RowIndices = std::span<const std::uint32_t>;

// Rows `first` to before `end`.
Indices rowRange(std::size_t first, std::size_t end);

// Columns of equal length, one after another in memory: the layout of a column-major matrix.
class Table {
 public:
  Table() = default;
  // The cells are left for the caller to fill.
  Table(std::size_t rows, int columns);
  Table(std::size_t rows, int columns, double value);

  std::size_t rows() const { return rows_; }
  int columns() const { return columns_; }
  double* data() { return cells_.data(); }
  const double* data() const { return cells_.data(); }

  std::span<double> column(int j) { return {data() + j * rows_, rows_}; }
  Values column(int j) const { return {data() + j * rows_, rows_}; }
  double& operator()(std::size_t row, int j) { return cells_[j * rows_ + row]; }
  double operator()(std::size_t row, int j) const { return cells_[j * rows_ + row]; }

  // A copy of one row.
  std::vector<double> row(std::size_t index) const;
  // Whether no cell of the row is missing.
  bool isComplete(std::size_t row) const;

  Table copy() const;
  // The given rows, in the order given.
  Table take(RowIndices rows) const;
  Table takeColumns(std::span<const int> columns) const;

 private:
  Column cells_;
  std::size_t rows_ = 0;
  int columns_ = 0;
};

// Evenly spaced, from one end of the extent to the other.
Column evenPoints(const Extent& extent, int count);

// The given entries, in the order given. An empty column, such as absent weights, stays empty.
Column take(Values values, RowIndices rows);

}  // namespace kernreg
