#pragma once

#include "multivariate/neighbours/query_distance.hpp"

namespace kernreg::multivariate {

// Finds how far a window must reach to hold a number of rows, by the continuous columns.
class NeighbourSearch {
 public:
  NeighbourSearch(const RowTree& tree, bool countWeights);

  // The squared distance to the `count`-th nearest row.
  double reach(const QueryDistance& query, double count);

 private:
  struct Neighbour {
    double squared;
    double count;
  };

  void collect(const QueryDistance& query, const RowTree::Node& leaf, double limit);
  double keepNearest(double count);

  const RowTree& tree_;
  bool countsWeights_;
  Buffer<Neighbour> found_;
  double rowsFound_ = 0;
  std::size_t foundCount_ = 0;
};

}  // namespace kernreg::multivariate
