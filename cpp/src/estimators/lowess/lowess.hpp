#pragma once

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"
#include "estimators/options.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// Cleveland's LOWESS with the conventions of R's. Reads options.span, robust and delta.
Estimate lowess(const SortedSample& sample, const Tree& tree, const SmoothOptions& options, Targets targets);

}  // namespace kernreg
