#pragma once

#include <algorithm>
#include <vector>

#include "kernreg/multivariate/row_tree.hpp"

namespace kernreg {

// A window placed at a location: it measures squared distances from there, in bandwidths.
class Probe {
 public:
  explicit Probe(const Sample& sample)
      : sample_(sample), at_(sample.columns()), steepness_(sample.columns()) {}

  // `widening` multiplies the continuous bandwidths.
  void place(const Window& window, Values at, double widening = 1) {
    isBox_ = window.isBox();
    for (int j = 0; j < sample_.columns(); ++j) {
      const bool isLevel = j >= sample_.continuous;
      const bool isUnknown = isLevel && at[j] == unknownLevel;
      at_[j] = both(isUnknown ? 0 : at[j]);
      steepness_[j] = both(isUnknown ? 0 : window.steepness[j] / (isLevel ? 1 : widening));
    }
  }

  // u = (x − x₀)/h in a continuous column.
  Pair offset(int j, Pair x) const { return (x - at_[j]) * steepness_[j]; }

  // −2 log λᵈ in a column of levels.
  Pair mismatch(int j, Pair x) const {
    return lesser(magnitude(x - at_[j]), both(sample_.farthest[j])) * steepness_[j];
  }

  // Adds one more column's u to a squared distance. A box's edge is where the largest |u| reaches 1.
  Pair extend(Pair squared, Pair u) const { return isBox_ ? greater(squared, u * u) : squared + u * u; }

  // The squared distance to the nearest point of a box, in the continuous columns.
  double offsetToBox(const Extent* box) const {
    Pair squared{};
    for (int j = 0; j < sample_.continuous; ++j) squared = extend(squared, offset(j, nearestIn(box, j)));
    return squared[0];
  }

  double mismatchToBox(const Extent* box) const {
    Pair sum{};
    for (int j = sample_.continuous; j < sample_.columns(); ++j) sum += mismatch(j, nearestIn(box, j));
    return sum[0];
  }

  // The same two for rows `row` and `row + 1`.
  Pair offsetToRows(const Table& x, std::size_t row) const {
    Pair squared{};
    for (int j = 0; j < sample_.continuous; ++j)
      squared = extend(squared, offset(j, loadPair(&x.column(j)[row])));
    return squared;
  }

  Pair mismatchToRows(const Table& x, std::size_t row) const {
    Pair sum{};
    for (int j = sample_.continuous; j < sample_.columns(); ++j)
      sum += mismatch(j, loadPair(&x.column(j)[row]));
    return sum;
  }

 private:
  Pair nearestIn(const Extent* box, int j) const {
    return lesser(greater(at_[j], both(box[j].least)), both(box[j].most));
  }

  const Sample& sample_;
  std::vector<Pair> at_;
  std::vector<Pair> steepness_;
  bool isBox_ = false;
};

// Whether a row of positive weight lies within a squared distance, levels included.
bool anyRowWithin(const RowTree& tree, const Probe& probe, double squared);

// Finds how far a window must reach to hold a number of rows, by the continuous columns.
class NeighbourSearch {
 public:
  NeighbourSearch(const RowTree& tree, bool countWeights);

  // The squared distance to the `count`-th nearest row.
  double reach(const Probe& probe, double count);

 private:
  struct Neighbour {
    double squared;
    double count;
  };

  double rowsIn(const RowTree::Node& node) const;
  void collect(const Probe& probe, const RowTree::Node& node, double limit);
  double select(double count);

  const RowTree& tree_;
  Column countBefore_;  // running totals of the weights, if they count as rows
  Buffer<Neighbour> found_;
  std::size_t foundCount_ = 0;
};

}  // namespace kernreg
