#include "multivariate/neighbours/neighbour_search.hpp"

#include <algorithm>

namespace kernreg::multivariate {

NeighbourSearch::NeighbourSearch(const RowTree& tree, bool countWeights)
    : tree_(tree), countsWeights_(countWeights) {}

void NeighbourSearch::collect(const QueryDistance& query, const RowTree::Node& leaf, double limit) {
  const std::size_t needed = foundCount_ + (leaf.end - leaf.begin);
  if (needed > found_.size()) found_.resize(std::min(2 * needed, tree_.size()));
  Neighbour* const first = found_.data() + foundCount_;
  Neighbour* next = first;
  for (std::size_t row = leaf.begin; row < leaf.end; row += 2) {
    const Double2 squared = query.offsetToRows(tree_.x, row);
    for (std::size_t lane = 0; lane < 2 && row + lane < leaf.end; ++lane) {
      *next = {squared[lane], countsWeights_ ? tree_.weights[row + lane] : 1};
      next += squared[lane] <= limit;
    }
  }
  foundCount_ += next - first;
  for (const Neighbour* each = first; each < next; ++each) rowsFound_ += each->count;
}

// Forgets all but the nearest `count` rows, and returns the squared distance of the last of them.
double NeighbourSearch::keepNearest(double count) {
  if (foundCount_ == 0) return notANumber;
  Neighbour* begin = found_.data();
  Neighbour* end = begin + foundCount_;
  const auto nearer = [](const Neighbour& a, const Neighbour& b) { return a.squared < b.squared; };
  rowsFound_ = count;
  if (countsWeights_) {
    // Quickselect by weight: each round keeps the side on which the running count reaches `count`.
    while (end - begin > 1) {
      Neighbour* middle = begin + (end - begin) / 2;
      std::nth_element(begin, middle, end, nearer);
      double before = 0;
      for (const Neighbour* each = begin; each < middle; ++each) before += each->count;
      if (before >= count) {
        end = middle;
      } else {
        count -= before;
        begin = middle;
      }
    }
  } else {
    Neighbour* wanted = begin + std::min(static_cast<std::size_t>(count), foundCount_) - 1;
    std::nth_element(begin, wanted, end, nearer);
    begin = wanted;
  }
  foundCount_ = begin + 1 - found_.data();
  return begin->squared;
}

// The limit falls whenever twice the rows needed have been found, so selecting costs O(1) a row.
double NeighbourSearch::reach(const QueryDistance& query, double count) {
  foundCount_ = 0;
  rowsFound_ = 0;
  double limit = infinity;
  const auto distance = [&](const Extent* box) { return query.offsetToBox(box); };
  tree_.search(distance, limit, [&](const RowTree::Node& leaf) {
    collect(query, leaf, limit);
    if (rowsFound_ >= 2 * count) limit = keepNearest(count);
  });
  return keepNearest(count);
}

}  // namespace kernreg::multivariate
