#pragma once

#include "models/ridge/ridge_kernel.hpp"
#include "multivariate/data/dataset.hpp"

namespace kernreg::models {

// Rows as kernel ridge regression takes them.
struct RidgeRows {
  Dataset data;         // the kernel's columns, and positive weights
  Table linear;         // columns that enter beside the kernel, unpenalised; there may be none
  Indices tuning = {};  // the rows to tune on, in random order
};

// Σ wᵢ eᵢ², where eᵢ is row i's residual from a fit to the others or to other clusters, in closed form.
// Infinity if α is too small for the system to be solved. Unless `gradient` is empty, it receives the slope
// along each log γⱼ and then along log α. The rows of a cluster must lie together.
double ridgeLoss(const RidgeRows& rows, const RidgeKernel& kernel, double alpha,
                 std::span<double> gradient = {});

}  // namespace kernreg::models
