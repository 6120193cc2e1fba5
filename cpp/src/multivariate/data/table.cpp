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

void Table::readRow(std::size_t row, std::span<double> cells) const {
  for (int j = 0; j < columns_; ++j) cells[j] = (*this)(row, j);
}

Column take(Values values, RowIndices rows) {
  return values.empty() ? Column() : gather(values, rows);
}

}  // namespace kernreg
