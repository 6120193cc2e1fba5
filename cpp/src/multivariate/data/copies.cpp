#include "multivariate/data/copies.hpp"

#include <algorithm>
#include <numeric>

#include "multivariate/data/row_order.hpp"
#include "numerics/numbers.hpp"

namespace kernreg {
namespace {

// Tied rows are copies when this share of them repeat the y of another, and enough others remain.
constexpr double copiedShare = 0.9;
constexpr std::size_t minDistinctX = 10;
// If two rows share a y more often than this, as zeros and ones do, equal rows are no sign of copying.
constexpr double maxChanceOfEqualY = 1.0 / 6;

std::size_t countDistinctX(const Dataset& data) {
  const std::vector<Values> columns = keysOf(data.x);
  if (columns.empty()) return 1;
  std::size_t count = 0;
  forEachTie(sortRows(columns), columns, [&](RowIndices) { ++count; });
  return count;
}

}  // namespace

bool holdsCopies(const Dataset& data, bool frequency) {
  const auto sizeOf = [&](RowIndices rows) {
    double size = 0;
    for (const std::uint32_t row : rows) size += frequency ? data.weight(row) : 1;
    return size;
  };
  const std::vector<Values> keys = keysOf(data);
  const Indices sorted = sortRows(keys);
  const double total = sizeOf(sorted);

  double chanceOfEqualY = 0;
  forEachTie(sorted, std::span(keys).first(1),
             [&](RowIndices rows) { chanceOfEqualY += square(sizeOf(rows) / total); });
  if (chanceOfEqualY > maxChanceOfEqualY) return false;

  const auto cells = std::span(keys).first(1 + data.x.columns());
  std::size_t sets = 0;
  forEachTie(sorted, cells, [&](RowIndices) { ++sets; });
  const double copies = total - static_cast<double>(sets);
  if (copies == 0) return false;

  // Fractions of a row make no copies, and are taken as plain weights.
  const std::size_t distinctX = countDistinctX(data);
  const bool areRepeats = copies > 0 && copies < copiedShare * (total - static_cast<double>(distinctX));
  return !areRepeats && distinctX >= minDistinctX;
}

}  // namespace kernreg
