#include "kernreg/multivariate/coreset.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "kernreg/multivariate/bandwidth_search.hpp"
#include "kernreg/multivariate/row_order.hpp"
#include "kernreg/multivariate/spread.hpp"
#include "kernreg/support/error.hpp"
#include "kernreg/support/random.hpp"

namespace kernreg::multivariate {
namespace {

// Numbers the distinct keys, each a list of doubles, in order of first appearance.
class CellIndex {
 public:
  explicit CellIndex(std::size_t keySize) : keySize_(keySize), cells_(0, Hash{this}, Equal{this}) {}
  CellIndex(const CellIndex&) = delete;

  std::size_t size() const { return cells_.size(); }
  Values key(std::size_t cell) const { return Values(keys_).subspan(cell * keySize_, keySize_); }

  // The key is tried as that of a new cell, and withdrawn if it has one already.
  std::size_t find(Values wanted) {
    keys_.resize((size() + 1) * keySize_);
    std::ranges::copy(wanted, keys_.end() - std::ssize(wanted));
    return *cells_.insert(size()).first;
  }

 private:
  struct Hash {
    const CellIndex* index;
    std::size_t operator()(std::size_t cell) const {
      std::uint64_t hash = 0;
      for (const double part : index->key(cell))
        hash = Random(hash ^ std::bit_cast<std::uint64_t>(part + 0.0)).bits();
      return static_cast<std::size_t>(hash);
    }
  };
  struct Equal {
    const CellIndex* index;
    bool operator()(std::size_t a, std::size_t b) const {
      return std::ranges::equal(index->key(a), index->key(b));
    }
  };

  std::size_t keySize_;
  std::vector<double> keys_;
  std::unordered_set<std::size_t, Hash, Equal> cells_;
};

// A level is a cell of its own, which a side of NaN stands for.
double cellOf(double x, double side) {
  return std::isnan(side) ? x : std::floor(x / side);
}

std::vector<double> bandwidthsFor(const Dataset& data, const CoresetOptions& options) {
  const auto dimension = static_cast<int>(std::ranges::count(options.types, ColumnType::continuous));
  std::vector<double> bandwidths(data.x.columns(), notANumber);
  for (int j = 0; j < data.x.columns(); ++j) {
    if (options.types[j] != ColumnType::continuous) continue;
    const std::optional<double> given = options.bandwidths[j];
    bandwidths[j] = given ? *given
                          : referenceBandwidth(robustSpread(data.x.column(j)),
                                               static_cast<double>(data.size()), dimension);
    // Any width serves a constant column.
    if (bandwidths[j] == 0) bandwidths[j] = 1;

    const Extent extent = extentOf(data.x.column(j));
    if (std::isinf(std::max(-extent.least, extent.greatest) / (bandwidths[j] * options.cellWidth))) {
      fail(ErrorCode::invalidOption,
           {"bandwidth.", data.names[j], " is ", bandwidths[j], ", too small for its values."});
    }
  }
  return bandwidths;
}

}  // namespace

Coreset makeCoreset(const Dataset& data, const CoresetOptions& options) {
  Coreset result{{}, bandwidthsFor(data, options), options.knownRange};
  const int columns = data.x.columns();
  std::vector<double> sides = result.bandwidths;
  for (double& side : sides) side *= options.cellWidth;

  // A cell sums its rows' differences from its first, so that offsets cost no accuracy: each x, y, and then
  // the weight.
  const int sumsSize = columns + 2;
  CellIndex index(columns);
  std::vector<std::uint32_t> firstRows;
  std::vector<double> sums;
  std::vector<double> key(columns);
  for (std::uint32_t row = 0; row < data.size(); ++row) {
    const double weight = data.weight(row);
    if (weight == 0) continue;
    for (int j = 0; j < columns; ++j) key[j] = cellOf(data.x(row, j), sides[j]);
    const std::size_t cell = index.find(key);
    if (cell == firstRows.size()) {
      firstRows.push_back(row);
      sums.resize(sums.size() + sumsSize);
    }
    double* sum = &sums[cell * sumsSize];
    for (int j = 0; j < columns; ++j) sum[j] += weight * (data.x(row, j) - data.x(firstRows[cell], j));
    sum[columns] += weight * (data.y[row] - data.y[firstRows[cell]]);
    sum[columns + 1] += weight;
    result.range.include(data.y[row]);
  }

  Dataset& rows = result.rows = data.take(firstRows);
  rows.weights = Column(rows.size());
  for (std::size_t cell = 0; cell < rows.size(); ++cell) {
    const double* sum = &sums[cell * sumsSize];
    const double weight = rows.weights[cell] = sum[columns + 1];
    rows.y[cell] += sum[columns] / weight;
    for (int j = 0; j < columns; ++j) {
      // Rounding must not carry a mean over its cell's edge.
      const double mean = rows.x(cell, j) + sum[j] / weight;
      if (cellOf(mean, sides[j]) == index.key(cell)[j]) rows.x(cell, j) = mean;
    }
  }

  std::vector<Values> keys(columns);
  for (int j = 0; j < columns; ++j) keys[j] = rows.x.column(j);
  rows = rows.take(sortRows(keys));

  // A row moves by at most its cell's diagonal, and exp(−u²/2) is at most e^(−1/2) steep.
  const auto dimension = static_cast<double>(std::ranges::count(options.types, ColumnType::continuous));
  result.bound = std::exp(-0.5) * std::sqrt(dimension) * options.cellWidth * result.range.length();
  return result;
}

}  // namespace kernreg::multivariate
