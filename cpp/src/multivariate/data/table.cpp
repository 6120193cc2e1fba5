#include "multivariate/data/table.hpp"

#include <cmath>
#include <new>
#include <numeric>

namespace kernreg {
namespace {

std::size_t countCells(std::size_t rows, int columns) {
  if (static_cast<double>(rows) * columns > static_cast<double>(SIZE_MAX / 2 / sizeof(double)))
    throw std::bad_alloc();
  return rows * columns;
}

}  // namespace

Indices rowRange(std::size_t first, std::size_t end) {
  Indices rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

Table::Table(std::size_t rows, int columns)
    : cells_(countCells(rows, columns)), rows_(rows), columns_(columns) {}

Table::Table(std::size_t rows, int columns, double value)
    : cells_(countCells(rows, columns), value), rows_(rows), columns_(columns) {}

bool Table::isComplete(std::size_t row) const {
  for (int j = 0; j < columns_; ++j) {
    if (std::isnan((*this)(row, j))) return false;
  }
  return true;
}

Table Table::take(RowIndices rows) const {
  Table result(rows.size(), columns_);
  for (int j = 0; j < columns_; ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) result(i, j) = (*this)(rows[i], j);
  }
  return result;
}

Table Table::takeColumns(std::span<const int> columns) const {
  Table result(rows_, static_cast<int>(columns.size()));
  for (int j = 0; j < result.columns(); ++j) std::ranges::copy(column(columns[j]), result.column(j).begin());
  return result;
}

Table Table::copy() const {
  Table result(rows_, columns_);
  std::ranges::copy(cells_, result.data());
  return result;
}

std::vector<double> Table::row(std::size_t index) const {
  std::vector<double> cells(columns_);
  for (int j = 0; j < columns_; ++j) cells[j] = (*this)(index, j);
  return cells;
}

Column evenPoints(const Extent& extent, int count) {
  Column points(count);
  for (int k = 0; k < count; ++k)
    points[k] = std::lerp(extent.min, extent.max, static_cast<double>(k) / (count - 1));
  return points;
}

Column take(Values values, RowIndices rows) {
  return values.empty() ? Column() : gather(values, rows);
}

}  // namespace kernreg
