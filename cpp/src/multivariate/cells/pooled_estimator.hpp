#pragma once

#include "multivariate/cells/partition.hpp"
#include "multivariate/fit/local_estimator.hpp"

namespace kernreg::multivariate {

struct Pooling {
  // None pools only the rows that are tied.
  std::optional<CellBudget> budget = {};
  // The moments to keep beside each cell's means: `Sample::scatter` and `Sample::noise`. With the latter, a
  // cell holds one cluster.
  bool withScatter = false;
  bool withNoise = false;
  // Rows with one label share their x and their noise. Empty if none do.
  Values units = {};
};

// Local fits to the moments of cells, in place of their rows. The kernel weighs all of a cell as it does the
// cell's centre of mass, so a window costs the same however many rows it holds.
class PooledEstimator {
 public:
  PooledEstimator(const Sample& rows, const Smoothing& smoothing, const Pooling& pooling);

  LocalEstimator& local() { return local_; }

 private:
  Sample cells_;
  RowTree tree_;
  LocalEstimator local_;
};

}  // namespace kernreg::multivariate
