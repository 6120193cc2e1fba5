#pragma once

#include <cstdint>
#include <vector>

#include "multivariate/neighbours/sample.hpp"

namespace kernreg::multivariate {

// A k-d tree that keeps its own copy of the rows, leaf after leaf, so that a leaf is summed two rows at
// a time. Its boxes hold for any bandwidth; the window that it is built with only guides the cuts.
class RowTree {
 public:
  struct Node {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t children = 0;  // the first of two, or 0 in a leaf
  };

  // With `prune` false the tree is one leaf, and every sum is the plain one.
  RowTree(const Sample& sample, const Window& window, bool prune = true);

  // Each column ends with a padding row of weight 0, so that reading a pair never overruns.
  Table x;
  Column y;  // less the sample's centre
  Column weights;
  Indices sources;  // each row's place in the sample

  std::size_t size() const { return nodes_[0].end; }
  const Node& node(std::uint32_t index) const { return nodes_[index]; }
  // The bounding box of a node's rows, an extent a column.
  const Extent* box(std::uint32_t index) const { return boxes_.data() + index * x.columns(); }

  // Calls `visit(leaf)` on each leaf whose `distance(box)` is within `limit`, the nearer side first.
  // `visit` may lower the limit.
  template <class Distance, class Visit>
  void search(const Distance& distance, const double& limit, const Visit& visit,
              std::uint32_t index = 0) const {
    const Node& here = nodes_[index];
    if (here.children == 0) return visit(here);
    const double away[] = {distance(box(here.children)), distance(box(here.children + 1))};
    const int nearer = away[1] < away[0];
    for (const int side : {nearer, 1 - nearer}) {
      if (away[side] <= limit) search(distance, limit, visit, here.children + side);
    }
  }

 private:
  void measureBoxes();

  std::vector<Node> nodes_;
  std::vector<Extent> boxes_;
};

}  // namespace kernreg::multivariate
