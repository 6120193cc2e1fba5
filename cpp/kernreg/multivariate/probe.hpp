#pragma once

#include <algorithm>
#include <vector>

#include "kernreg/multivariate/row_tree.hpp"

namespace kernreg::multivariate {

// One column of a window placed at a location.
struct ColumnProbe {
  Pair at;
  Pair steepness;
  Pair farthest;

  // u = (x − x₀)/h in a continuous column.
  Pair offset(Pair x) const { return (x - at) * steepness; }
  // −2 log λᵈ in a column of levels.
  Pair mismatch(Pair x) const { return lesser(magnitude(x - at), farthest) * steepness; }
  Pair nearestIn(const Extent& extent) const {
    return lesser(greater(at, both(extent.least)), both(extent.greatest));
  }
};

// Adds one more column's u to a squared distance. A box's edge is where the largest |u| reaches 1.
inline Pair extendDistance(Pair squared, Pair u, bool isBox) {
  return isBox ? greater(squared, u * u) : squared + u * u;
}

// A window placed at a location: it measures squared distances from there, in bandwidths.
class Probe {
 public:
  explicit Probe(const Sample& sample) : continuous_(sample.continuous) {
    for (const double farthest : sample.farthest) columns_.push_back({{}, {}, both(farthest)});
  }

  // `widening` multiplies the continuous bandwidths.
  void place(const Window& window, Values at, double widening = 1) {
    isBox_ = window.isBox();
    for (int j = 0; j < std::ssize(columns_); ++j) {
      const bool isLevel = j >= continuous_;
      const bool isUnknown = isLevel && at[j] == unknownLevel;
      columns_[j].at = both(isUnknown ? 0 : at[j]);
      columns_[j].steepness = both(isUnknown ? 0 : window.steepness[j] / (isLevel ? 1 : widening));
    }
  }

  ColumnProbe column(int j) const { return columns_[j]; }

  // The squared distance to the nearest point of a box, in the continuous columns and in the others.
  double offsetToBox(const Extent* box) const {
    return offsetTo([&](int j) { return columns_[j].nearestIn(box[j]); })[0];
  }
  double mismatchToBox(const Extent* box) const {
    return mismatchTo([&](int j) { return columns_[j].nearestIn(box[j]); })[0];
  }

  // The same for rows `row` and `row + 1`.
  Pair offsetToRows(const Table& x, std::size_t row) const {
    return offsetTo([&](int j) { return loadPair(&x.column(j)[row]); });
  }
  Pair mismatchToRows(const Table& x, std::size_t row) const {
    return mismatchTo([&](int j) { return loadPair(&x.column(j)[row]); });
  }

 private:
  Pair offsetTo(const auto& valuesIn) const {
    Pair squared{};
    for (int j = 0; j < continuous_; ++j)
      squared = extendDistance(squared, columns_[j].offset(valuesIn(j)), isBox_);
    return squared;
  }

  Pair mismatchTo(const auto& valuesIn) const {
    Pair sum{};
    for (int j = continuous_; j < std::ssize(columns_); ++j) sum += columns_[j].mismatch(valuesIn(j));
    return sum;
  }

  int continuous_;
  std::vector<ColumnProbe> columns_;
  bool isBox_ = false;
};

// Whether a row of positive weight lies within a squared distance, levels included.
bool anyRowWithin(const RowTree& tree, const Probe& probe, double squared);

}  // namespace kernreg::multivariate
