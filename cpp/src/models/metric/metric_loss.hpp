#pragma once

#include <optional>

#include "multivariate/data/dataset.hpp"

// Kernel regression under a metric, and the loss by which Weinberger and Tesauro (2007) learn the metric.
// Rows meet a block of locations at a time, so memory grows as n and not as n².
namespace kernreg::models {

// A linear map A, under which a row's weight is exp(−|A(x − x₀)|²).
struct Metric {
  // Row by row; or, without a `rank`, only the diagonal.
  std::vector<double> entries;
  std::optional<int> rank = {};

  static Metric scalar(int columns, double scale) { return {std::vector<double>(columns, scale)}; }
  static Metric fromMatrix(const Table& matrix);

  bool isDiagonal() const { return !rank; }
  Table matrix() const;
  // X Aᵀ
  Table map(const Table& x) const;
};

// Rows that have been mapped, and so are weighed by plain distance.
class MappedRows {
 public:
  MappedRows() = default;
  MappedRows(Table z, Values weights);

  const Table& z() const { return z_; }
  // How many locations to ask about at once.
  std::size_t blockRows() const;
  // A column for each mapped location, with the rows' smoother weights in its estimate. If the locations are
  // the rows from `firstOwn` on, each is left out of its own estimate, with any others of its cluster.
  Table smootherWeights(const Table& locations, std::optional<std::size_t> firstOwn = {},
                        Values clusters = {}) const;

 private:
  Table z_;
  Column offsets_;  // log w − |z|²
};

// The weighted mean of (ŷᵢ − yᵢ)² over the first `count` rows, each estimated from all the others, or from
// other clusters. Unless `gradient` is empty, it receives the slope along each of the metric's entries. There
// must be weights.
double leaveOneOutLoss(const Dataset& data, std::size_t count, const Metric& metric,
                       std::span<double> gradient = {});

}  // namespace kernreg::models
