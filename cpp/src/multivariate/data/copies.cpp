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

std::optional<Deduplicated> mergeCopies(const Dataset& data, bool frequency) {
  const auto weightOf = [&](RowIndices rows) {
    double sum = 0;
    for (const std::uint32_t row : rows) sum += data.weight(row);
    return sum;
  };
  const auto sizeOf = [&](RowIndices rows) {
    return frequency ? weightOf(rows) : static_cast<double>(rows.size());
  };
  const std::vector<Values> keys = keysOf(data);
  const Indices sorted = sortRows(keys);
  const double total = sizeOf(sorted);

  double chanceOfEqualY = 0;
  forEachTie(sorted, std::span(keys).first(1),
             [&](RowIndices rows) { chanceOfEqualY += square(sizeOf(rows) / total); });
  if (chanceOfEqualY > maxChanceOfEqualY) return {};

  const auto cells = std::span(keys).first(1 + data.x.columns());
  std::size_t sets = 0;
  forEachTie(sorted, cells, [&](RowIndices) { ++sets; });
  const double copies = total - static_cast<double>(sets);
  if (copies == 0) return {};

  Indices firsts(sets);
  Column weights(sets);
  Column sizes(sets);
  std::size_t set = 0;
  forEachTie(sorted, cells, [&](RowIndices rows) {
    firsts[set] = rows[0];
    weights[set] = weightOf(rows);
    sizes[set++] = sizeOf(rows);
  });
  Deduplicated merged{data.take(firsts), std::move(sizes)};
  merged.rows.weights = std::move(weights);

  // Fractions of a row make no copies, and are taken as plain weights.
  const std::size_t distinctX = countDistinctX(merged.rows);
  const bool areRepeats = copies > 0 && copies < copiedShare * (total - static_cast<double>(distinctX));
  if (areRepeats || distinctX < minDistinctX) return {};
  return merged;
}

}  // namespace kernreg
