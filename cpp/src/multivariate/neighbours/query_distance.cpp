#include "multivariate/neighbours/query_distance.hpp"

namespace kernreg::multivariate {

bool anyRowWithin(const RowTree& tree, const QueryDistance& query, double squared) {
  bool found = false;
  double limit = squared;
  const auto distance = [&](const Extent* box) { return query.offsetToBox(box) + query.mismatchToBox(box); };
  tree.search(distance, limit, [&](const RowTree::Node& leaf) {
    for (std::size_t row = leaf.begin; row < leaf.end && !found; row += 2) {
      const Double2 away = query.offsetToRows(tree.x, row) + query.mismatchToRows(tree.x, row);
      const Int64x2 within = (away <= squared) & (load2(&tree.weights[row]) > 0);
      found = within[0] || within[1];
    }
    // No other leaf is then near enough to be visited.
    if (found) limit = -infinity;
  });
  return found;
}

}  // namespace kernreg::multivariate
