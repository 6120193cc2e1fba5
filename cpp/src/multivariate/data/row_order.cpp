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

}  // namespace

void sortRows(std::span<std::uint32_t> rows, std::span<const Values> keys) {
  if (rows.size() < 2 || keys.empty()) return;
  if (rows.size() < fewRows) return sortFew(rows, keys);

  // Among all the rows, the key is in their order already.
  const bool isWhole = rows.size() == keys[0].size();
  auto [values, order] = isWhole ? sortWithOrder(keys[0]) : sortWithOrder(gather(keys[0], rows));
  for (std::uint32_t& position : order) position = rows[position];
  std::ranges::copy(order, rows.begin());
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    while (end < rows.size() && values[end] == values[first]) ++end;
    sortRows(rows.subspan(first, end - first), keys.subspan(1));
  }
}

Indices sortRows(std::span<const Values> keys) {
  Indices rows = rowRange(0, keys[0].size());
  sortRows(rows, keys);
  return rows;
}

void forEachTie(RowIndices rows, std::span<const Values> keys, FunctionRef<void(RowIndices)> visit) {
  for (std::size_t first = 0, end = 1; first < rows.size(); first = end++) {
    const auto agrees = [&](Values key) { return key[rows[end]] == key[rows[first]]; };
    while (end < rows.size() && std::ranges::all_of(keys, agrees)) ++end;
    visit(rows.subspan(first, end - first));
  }
}

std::vector<Values> keysOf(const Table& x) {
  std::vector<Values> keys(x.columns());
  for (int j = 0; j < x.columns(); ++j) keys[j] = x.column(j);
  return keys;
}

std::vector<Values> keysOf(const Dataset& data) {
  std::vector<Values> keys = keysOf(data.x);
  keys.insert(keys.begin(), data.y);
  if (!data.weights.empty()) keys.emplace_back(data.weights);
  return keys;
}

Indices shuffledRows(std::span<const Values> keys, std::optional<std::size_t> maxRows) {
  Indices rows = sortRows(keys);
  Random random(1);
  const std::size_t count = std::min(maxRows.value_or(rows.size()), rows.size());
  for (std::size_t i = 0; i < count; ++i) std::swap(rows[i], rows[i + random.below(rows.size() - i)]);
  rows.truncate(count);
  return rows;
}

Dataset shuffled(const Dataset& data, std::optional<std::size_t> maxRows) {
  return data.take(shuffledRows(keysOf(data), maxRows));
}

Indices systematicSample(const Dataset& data, Values counts, std::size_t maxRows) {
  const Indices rows = sortRows(keysOf(data));
  Column passed = counts.empty() ? Column(rows.size(), 1.0) : gather(counts, rows);
  std::partial_sum(passed.begin(), passed.end(), passed.begin());
  const double size = std::min<double>(maxRows, std::max<double>(rows.size(), passed.back()));
  Indices sampled(static_cast<std::size_t>(size));
  for (std::size_t k = 0; k < sampled.size(); ++k) {
    const double place = (static_cast<double>(k) + 0.5) / size * passed.back();
    sampled[k] = rows[std::upper_bound(passed.begin(), passed.end() - 1, place) - passed.begin()];
  }
  return sampled;
}

}  // namespace kernreg
