#pragma once

#include "multivariate/data/dataset.hpp"
#include "multivariate/regression/options.hpp"
#include "numerics/extent.hpp"

namespace kernreg::multivariate {

// Lists have an entry for each column of x.
struct CoresetOptions {
  std::vector<ColumnType> types;
  // The Gaussian bandwidth that the set is for, in each continuous column. By default the rule of thumb's.
  std::vector<std::optional<double>> bandwidths;
  // A cell's side, in bandwidths.
  double cellWidth = 0.5;
  // The ends of y's range, when the rows are themselves those of coresets and so hide it.
  std::vector<double> extremes = {};
};

struct Coreset {
  Dataset rows;
  std::vector<std::optional<double>> bandwidths;  // of the continuous columns
  Extent range;                                   // of y
  // At any q, the Nadaraya–Watson estimates of the set and of the data differ by at most this over the
  // data's mean kernel weight there, the mean of exp(−|u|²/2).
  double bound = 0;
};

// Grid aggregation (Zheng and Phillips 2017): each occupied cell becomes one row, with its rows' mean x, mean
// y and total weight. Cells are fixed in space, so the coreset of joined coresets is that of all their rows.
Coreset makeCoreset(Dataset data, const CoresetOptions& options);

}  // namespace kernreg::multivariate
