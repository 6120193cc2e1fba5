#include "multivariate/data/row_order.hpp"

#include <algorithm>
#include <numeric>

#include "numerics/random.hpp"

namespace kernreg {
namespace {

// Below this many rows, comparisons cost less than a bucket sort's buffers.
constexpr std::size_t fewRows = 64;

void sortFew(std::span<std::uint32_t> rows, std::span<const Values> keys) {
  std::ranges::sort(rows, [keys](std::uint32_t a, std::uint32_t b) {
    for (const Values key : keys) {
      if (key[a] != key[b]) return key[a] < key[b];
    }
    return false;
  });
}

void sortInPlace(std::span<std::uint32_t> rows, std::span<const Values> keys) {
  if (rows.size() < 2 || keys.empty()) return;
  if (rows.size() < fewRows) return sortFew(rows, keys);

  // Among all the rows, the key is in their order already.
  const bool isWhole = rows.size() == keys[0].size();
  auto [values, order] = isWhole ? sortWithOrder(keys[0]) : sortWithOrder(gather(keys[0], rows));
  for (std::uint32_t& position : order) position = rows[position];
  std::ranges::copy(order, rows.begin());
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    while (end < rows.size() && values[end] == values[first]) ++end;
    sortInPlace(rows.subspan(first, end - first), keys.subspan(1));
  }
}

}  // namespace

Indices sortRows(std::span<const Values> keys) {
  Indices rows = rowRange(0, keys[0].size());
  sortInPlace(rows, keys);
  return rows;
}

void forEachTie(RowIndices rows, std::span<const Values> keys, FunctionRef<void(RowIndices)> visit) {
  for (std::size_t first = 0, end = 1; first < rows.size(); first = end++) {
    const auto agrees = [&](Values key) { return key[rows[end]] == key[rows[first]]; };
    while (end < rows.size() && std::ranges::all_of(keys, agrees)) ++end;
    visit(rows.subspan(first, end - first));
  }
}

std::vector<Values> keysOf(const Dataset& data) {
  std::vector<Values> keys{data.y};
  for (int j = 0; j < data.x.columns(); ++j) keys.push_back(data.x.column(j));
  if (!data.weights.empty()) keys.emplace_back(data.weights);
  return keys;
}

Dataset shuffled(const Dataset& data, std::size_t most) {
  Indices rows = sortRows(keysOf(data));
  Random random(1);
  const std::size_t count = std::min(most, rows.size());
  for (std::size_t i = 0; i < count; ++i) std::swap(rows[i], rows[i + random.below(rows.size() - i)]);
  rows.truncate(count);
  return data.take(rows);
}

Indices pollRows(const Dataset& data, Values counts, std::size_t most) {
  const Indices rows = sortRows(keysOf(data));
  Column passed = counts.empty() ? Column(rows.size(), 1.0) : gather(counts, rows);
  std::partial_sum(passed.begin(), passed.end(), passed.begin());
  const double size = std::min<double>(most, std::max<double>(rows.size(), passed.back()));
  Indices polled(static_cast<std::size_t>(size));
  for (std::size_t k = 0; k < polled.size(); ++k) {
    const double place = (static_cast<double>(k) + 0.5) / size * passed.back();
    polled[k] = rows[std::upper_bound(passed.begin(), passed.end() - 1, place) - passed.begin()];
  }
  return polled;
}

}  // namespace kernreg
