#include "kernreg/multivariate/probe.hpp"

#include <numeric>

namespace kernreg::multivariate {

bool anyRowWithin(const RowTree& tree, const Probe& probe, double squared) {
  constexpr double found = -1;
  double limit = squared;
  const auto distance = [&](const Extent* box) { return probe.offsetToBox(box) + probe.mismatchToBox(box); };
  tree.search(distance, limit, [&](const RowTree::Node& leaf) {
    for (std::size_t row = leaf.begin; row < leaf.end && limit != found; row += 2) {
      const Pair away = probe.offsetToRows(tree.x, row) + probe.mismatchToRows(tree.x, row);
      const PairBits within = (away <= squared) & (loadPair(&tree.weights[row]) > 0);
      if (within[0] || within[1]) limit = found;
    }
  });
  return limit == found;
}

NeighbourSearch::NeighbourSearch(const RowTree& tree, bool countWeights)
    : tree_(tree), found_(tree.size() + 1) {
  if (!countWeights) return;
  countBefore_ = Column(tree.size() + 1);
  std::exclusive_scan(tree.weights.begin(), tree.weights.end(), countBefore_.begin(), 0.0);
}

double NeighbourSearch::rowsIn(const RowTree::Node& node) const {
  return countBefore_.empty() ? node.end - node.begin : countBefore_[node.end] - countBefore_[node.begin];
}

void NeighbourSearch::collect(const Probe& probe, const RowTree::Node& node, double limit) {
  for (std::size_t row = node.begin; row < node.end; row += 2) {
    const Pair squared = probe.offsetToRows(tree_.x, row);
    for (std::size_t lane = 0; lane < 2 && row + lane < node.end; ++lane) {
      found_[foundCount_] = {squared[lane], countBefore_.empty() ? 1 : tree_.weights[row + lane]};
      foundCount_ += squared[lane] <= limit;
    }
  }
}

// Quickselect by weight: each round keeps the side on which the running count reaches `count`.
double NeighbourSearch::select(double count) {
  Neighbour* begin = found_.data();
  Neighbour* end = begin + std::exchange(foundCount_, 0);
  if (begin == end) return notANumber;
  const auto nearer = [](const Neighbour& a, const Neighbour& b) { return a.squared < b.squared; };
  if (countBefore_.empty()) {
    Neighbour* wanted = std::min(begin + static_cast<std::size_t>(count), end) - 1;
    std::nth_element(begin, wanted, end, nearer);
    return wanted->squared;
  }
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
  return begin->squared;
}

double NeighbourSearch::reach(const Probe& probe, double count) {
  const auto distance = [&](const Extent* box) { return probe.offsetToBox(box); };

  // The least nearby node with enough rows gives a reach that is long enough, and seldom by much.
  std::uint32_t index = 0;
  while (const std::uint32_t children = tree_.node(index).children) {
    const std::uint32_t nearer =
        children + (distance(tree_.box(children + 1)) < distance(tree_.box(children)));
    if (rowsIn(tree_.node(nearer)) < count) break;
    index = nearer;
  }
  collect(probe, tree_.node(index), infinity);
  const double enough = select(count);
  if (index == 0) return enough;

  tree_.search(distance, enough, [&](const RowTree::Node& leaf) { collect(probe, leaf, enough); });
  return select(count);
}

}  // namespace kernreg::multivariate
