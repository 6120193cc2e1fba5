#pragma once

#include <algorithm>
#include <vector>

#include "multivariate/neighbours/row_tree.hpp"

namespace kernreg::multivariate {

// One column of a window placed at a location.
struct ColumnDistance {
  Double2 at;
  Double2 inverseBandwidth;
  Double2 maxDistance;

  // u = (x − x₀)/h in a continuous column.
  Double2 offset(Double2 x) const { return (x - at) * inverseBandwidth; }
  // −2 log λᵈ in a column of levels.
  Double2 mismatch(Double2 x) const { return laneMin(laneAbs(x - at), maxDistance) * inverseBandwidth; }
  Double2 nearestIn(const Extent& extent) const {
    return laneMin(laneMax(at, splat(extent.min)), splat(extent.max));
  }
};

// Adds one more column's u to a squared distance. A box's edge is where the largest |u| reaches 1.
inline Double2 extendDistance(Double2 squared, Double2 u, bool isBox) {
  return isBox ? laneMax(squared, u * u) : squared + u * u;
}

// A window placed at a location: it measures squared distances from there, in bandwidths.
class QueryDistance {
 public:
  explicit QueryDistance(const Sample& sample) : continuous_(sample.continuous) {
    for (const double maxDistance : sample.maxDistance) columns_.push_back({{}, {}, splat(maxDistance)});
  }

  // `widening` multiplies the continuous bandwidths.
  void place(const Window& window, Values at, double widening = 1) {
    isBox_ = window.isBox();
    for (int j = 0; j < std::ssize(columns_); ++j) {
      const bool isLevel = j >= continuous_;
      const bool isUnknown = isLevel && at[j] == unknownLevel;
      columns_[j].at = splat(isUnknown ? 0 : at[j]);
      columns_[j].inverseBandwidth =
          splat(isUnknown ? 0 : window.inverseBandwidth[j] / (isLevel ? 1 : widening));
    }
  }

  ColumnDistance column(int j) const { return columns_[j]; }

  // The squared distance to the nearest point of a box, in the continuous columns and in the others.
  double offsetToBox(const Extent* box) const {
    return offsetTo([&](int j) { return columns_[j].nearestIn(box[j]); })[0];
  }
  double mismatchToBox(const Extent* box) const {
    return mismatchTo([&](int j) { return columns_[j].nearestIn(box[j]); })[0];
  }

  // The same for rows `row` and `row + 1`.
  Double2 offsetToRows(const Table& x, std::size_t row) const {
    return offsetTo([&](int j) { return load2(&x.column(j)[row]); });
  }
  Double2 mismatchToRows(const Table& x, std::size_t row) const {
    return mismatchTo([&](int j) { return load2(&x.column(j)[row]); });
  }

 private:
  Double2 offsetTo(const auto& valuesIn) const {
    Double2 squared{};
    for (int j = 0; j < continuous_; ++j)
      squared = extendDistance(squared, columns_[j].offset(valuesIn(j)), isBox_);
    return squared;
  }

  Double2 mismatchTo(const auto& valuesIn) const {
    Double2 sum{};
    for (int j = continuous_; j < std::ssize(columns_); ++j) sum += columns_[j].mismatch(valuesIn(j));
    return sum;
  }

  int continuous_;
  std::vector<ColumnDistance> columns_;
  bool isBox_ = false;
};

// Whether a row of positive weight lies within a squared distance, levels included.
bool anyRowWithin(const RowTree& tree, const QueryDistance& query, double squared);

}  // namespace kernreg::multivariate
