#include "multivariate/regression/coordinates.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/spread.hpp"
#include "numerics/error.hpp"
#include "numerics/ldl.hpp"

namespace kernreg::multivariate {
namespace {

Table factorBandwidthMatrix(Values entries, int size) {
  if (std::ssize(entries) != size * size) {
    failOption("bandwidth.matrix",
               {"bandwidth.matrix must be ", size, " by ", size, ", a row for each continuous predictor."});
  }
  Table factor(size, size);
  std::ranges::copy(entries, factor.data());
  std::vector<double> minPivot(size);
  for (int row = 0; row < size; ++row) {
    minPivot[row] = rankTolerance * std::abs(factor(row, row));
    for (int column = 0; column < row; ++column) {
      const double scale =
          std::sqrt(std::abs(factor(row, row))) * std::sqrt(std::abs(factor(column, column)));
      if (std::abs(factor(row, column) - factor(column, row)) > 1e-9 * scale) {
        failOption("bandwidth.matrix", {"bandwidth.matrix is not symmetric, so not positive definite: [", row,
                                        "][", column, "] is ", factor(column, row), " but [", column, "][",
                                        row, "] is ", factor(row, column), "."});
      }
    }
  }

  const int rank = factorLdl(factor, size, minPivot);
  for (int k = 0; k < size; ++k) {
    if (k >= rank || factor(k, k) < 0) {
      failOption("bandwidth.matrix", {"bandwidth.matrix is not positive definite: it fails at row ", k, "."});
    }
  }
  return factor;
}

}  // namespace

Coordinates::Coordinates(const Dataset& data, std::span<const Extent> extents,
                         const RegressionOptions& options) {
  const auto isContinuous = [&](int j) { return options.types[j] == ColumnType::continuous; };
  for (int j = 0; j < data.x.columns(); ++j) {
    if (isContinuous(j) && (extents[j].length() > 0 || !options.matrix.empty())) sources_.push_back(j);
  }
  continuous_ = static_cast<int>(sources_.size());
  for (int j = 0; j < data.x.columns(); ++j) {
    if (!isContinuous(j)) sources_.push_back(j);
  }

  if (options.matrix.empty()) return;
  factor_ = factorBandwidthMatrix(options.matrix, continuous_);
  for (int j = 0; j < continuous_; ++j) origin_.push_back(typicalValue(data.x.column(sources_[j])));
}

std::optional<int> Coordinates::find(int source) const {
  const int j = static_cast<int>(std::ranges::find(sources_, source) - sources_.begin());
  if (j == std::ssize(sources_) || (hasMatrix() && j < continuous_)) return {};
  return j;
}

Table Coordinates::convert(Table x) const {
  if (std::ssize(sources_) < x.columns() || !std::ranges::is_sorted(sources_)) x = x.takeColumns(sources_);
  if (!hasMatrix()) return x;

  std::vector<double> offset(continuous_);
  for (std::size_t row = 0; row < x.rows(); ++row) {
    for (int j = 0; j < continuous_; ++j) offset[j] = x(row, j) - origin_[j];
    solveLdl(factor_, continuous_, offset);
    for (int j = 0; j < continuous_; ++j) x(row, j) = offset[j];
  }
  return x;
}

void Coordinates::convertSlopes(std::span<double> slopes) const {
  if (hasMatrix()) solveLdl(factor_, continuous_, slopes);
}

}  // namespace kernreg::multivariate
