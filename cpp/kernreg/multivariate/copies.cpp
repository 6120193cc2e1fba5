#include "kernreg/multivariate/copies.hpp"

#include <algorithm>
#include <numeric>

#include "kernreg/multivariate/row_order.hpp"
#include "kernreg/support/numbers.hpp"

namespace kernreg {
namespace {

// Tied rows are copies when this share of them repeat the y of another, and enough others remain.
constexpr double copiedShare = 0.9;
constexpr std::size_t fewestOriginals = 10;
// If two rows share a y more often than this, as zeros and ones do, equal rows are no sign of copying.
constexpr double mostChanceOfEqualY = 1.0 / 6;

// Calls `visit` on each run of sorted rows that are equal in all the keys.
template <class Visit>
void forEachTie(RowIndices rows, std::span<const Values> keys, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    const auto agrees = [&](Values key) { return key[rows[end]] == key[rows[first]]; };
    while (end < rows.size() && std::ranges::all_of(keys, agrees)) ++end;
    visit(rows.subspan(first, end - first));
  }
}

std::size_t countSites(const Dataset& data) {
  const std::vector<Values> keys = keysOf(data);
  const auto columns = std::span(keys).subspan(1, data.x.columns());
  if (columns.empty()) return 1;
  std::size_t sites = 0;
  forEachTie(sortRows(columns), columns, [&](RowIndices) { ++sites; });
  return sites;
}

}  // namespace

std::optional<Originals> findOriginals(const Dataset& data, bool frequency) {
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
  if (chanceOfEqualY > mostChanceOfEqualY) return {};

  std::vector<RowIndices> sets;
  forEachTie(sorted, std::span(keys).first(1 + data.x.columns()),
             [&](RowIndices rows) { sets.push_back(rows); });
  const double copies = total - static_cast<double>(sets.size());
  if (copies == 0) return {};

  Indices firsts(sets.size());
  std::ranges::transform(sets, firsts.begin(), [](RowIndices rows) { return rows[0]; });
  Originals originals{data.take(firsts), Column(sets.size())};
  originals.rows.weights = Column(sets.size());
  std::ranges::transform(sets, originals.rows.weights.begin(), weightOf);
  std::ranges::transform(sets, originals.sizes.begin(), sizeOf);

  // Fractions of a row make no copies, and are taken as plain weights.
  const std::size_t sites = countSites(originals.rows);
  const bool areRepeats = copies > 0 && copies < copiedShare * (total - static_cast<double>(sites));
  if (areRepeats || sites < fewestOriginals) return {};
  return originals;
}

}  // namespace kernreg
