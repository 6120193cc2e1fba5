#include "multivariate/neighbours/query_distance.hpp"

namespace kernreg::multivariate {

bool anyRowWithin(const RowTree& tree, const Probe& probe, double squared) {
  constexpr double found = -1;
  double limit = squared;
  const auto distance = [&](const Extent* box) { return probe.offsetToBox(box) + probe.mismatchToBox(box); };
  tree.search(distance, limit, [&](const RowTree::Node& leaf) {
    for (std::size_t row = leaf.begin; row < leaf.end && limit != found; row += 2) {
      const Double2 away = probe.offsetToRows(tree.x, row) + probe.mismatchToRows(tree.x, row);
      const Int64x2 within = (away <= squared) & (load2(&tree.weights[row]) > 0);
      if (within[0] || within[1]) limit = found;
    }
  });
  return limit == found;
}

}  // namespace kernreg::multivariate
