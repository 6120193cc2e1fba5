#pragma once

#include "kernreg/engine/sorted_sample.hpp"
#include "kernreg/engine/tree.hpp"
#include "kernreg/estimators/estimate.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// Cleveland's LOWESS with the conventions of R's. Reads options.span, robust and delta.
Estimate lowess(const SortedSample& sample, const Tree& tree, const SmoothOptions& options, Targets targets);

}  // namespace kernreg
