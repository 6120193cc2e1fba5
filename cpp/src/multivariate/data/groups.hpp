#pragma once

#include "multivariate/data/dataset.hpp"

// Rows that may share noise are left out together. `labels` has an entry for each row, or is empty if every
// row stands alone.
namespace kernreg {

// The number of distinct labels.
std::size_t countLabels(Values labels);

// Calls `visit` on the rows of each label, in increasing order of labels.
void forEachGroup(Values labels, FunctionRef<void(RowIndices rows)> visit);

struct Groups {
  Indices ofRow;
  std::size_t count = 0;
};

// Numbers the groups in a random order that depends neither on that of the rows nor on the labels' values.
Groups drawGroups(const Dataset& data, Values labels);

// The rows cluster by cluster, with at most `runLength` of each in a round, and then round by round. So a
// range of them holds runs of many clusters. The rows come in random order.
Dataset inRunsOfClusters(Dataset data, std::size_t runLength);

}  // namespace kernreg
