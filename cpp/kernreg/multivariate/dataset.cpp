#include "kernreg/multivariate/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernreg/support/error.hpp"
#include "kernreg/support/extent.hpp"

namespace kernreg {
namespace {

// Returns whether any value is missing.
bool checkColumn(Values values, std::string_view name) {
  if (!std::isnan(extentOf(values).least)) return false;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isinf(values[row]))
      fail(ErrorCode::invalidData, {name, " at row ", row, " is ", values[row], "."});
  }
  return true;
}

bool checkTable(const Table& x, std::span<const std::string> names) {
  bool anyMissing = false;
  for (int j = 0; j < x.columns(); ++j)
    anyMissing |= checkColumn(x.column(j), message({"Column \"", names[j], "\""}));
  return anyMissing;
}

Buffer<std::uint32_t> completeRows(const Dataset& data) {
  Buffer<std::uint32_t> rows(data.size());
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < data.size(); ++row) {
    if (data.x.isComplete(row) && !std::isnan(data.y[row]) && !std::isnan(data.weight(row)))
      rows[count++] = row;
  }
  rows.truncate(count);
  return rows;
}

}  // namespace

Dataset Dataset::take(RowIndices rows) const {
  return {names, x.take(rows), kernreg::take(y, rows), kernreg::take(weights, rows)};
}

Dataset usableRows(Dataset data) {
  bool anyMissing = checkTable(data.x, data.names);
  anyMissing |= checkColumn(data.y, "y");
  anyMissing |= checkColumn(data.weights, "weights");
  for (std::size_t row = 0; row < data.weights.size(); ++row) {
    if (data.weights[row] < 0) {
      fail(ErrorCode::invalidData,
           {"weights at row ", row, " is ", data.weights[row], ", which is negative."});
    }
  }

  if (anyMissing) data = data.take(completeRows(data));
  if (data.size() == 0) fail(ErrorCode::invalidData, {"There is no usable row: none has all of its values."});
  if (!data.weights.empty() && std::ranges::max(data.weights) == 0) {
    fail(ErrorCode::invalidData, {"There is no usable row: all the weights are 0."});
  }
  return data;
}

void refuseInfinities(const Table& x, std::span<const std::string> names) {
  checkTable(x, names);
}

Buffer<std::uint32_t> pollRows(std::size_t size, std::size_t most) {
  Random random(1);
  Buffer<std::uint32_t> rows(std::min(size, most));
  for (std::uint32_t i = 0; i < rows.size(); ++i) rows[i] = size > most ? random.below(size) : i;
  return rows;
}

Buffer<std::uint32_t> sampleRows(std::size_t size, std::size_t count, Random& random) {
  Buffer<std::uint32_t> rows(size);
  std::iota(rows.begin(), rows.end(), 0U);
  count = std::min(count, size);
  for (std::size_t i = 0; i < count; ++i) std::swap(rows[i], rows[i + random.below(size - i)]);
  return Buffer<std::uint32_t>(RowIndices(rows.data(), count));
}

}  // namespace kernreg
