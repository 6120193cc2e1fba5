#include "kernreg/multivariate/table.hpp"

#include <cmath>

#include "kernreg/support/error.hpp"
#include "kernreg/support/sort.hpp"

namespace kernreg {
namespace {

// Five such tables fill WebAssembly's address space.
constexpr double maxCells = 100'000'000;

std::size_t countCells(std::size_t rows, int columns) {
  if (static_cast<double>(rows) * columns > maxCells) {
    fail(ErrorCode::tooLarge,
         {rows, " rows of ", columns, " columns exceed the limit of ", maxCells, " cells."});
  }
  return rows * columns;
}

}  // namespace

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

Column take(Values values, RowIndices rows) {
  return values.empty() ? Column() : gather(values, rows);
}

}  // namespace kernreg
