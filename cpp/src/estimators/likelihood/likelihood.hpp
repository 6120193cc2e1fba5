#pragma once

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"
#include "estimators/options.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// The tree that local likelihood needs: of y as given, since a run of zeros must sum to exactly zero.
Tree treeOfRawResponse(const SortedSample& sample);

// Maximises the kernel-weighted likelihood of options.family over polynomials on the link's scale.
// Where no maximum exists, as under perfect separation, the degree drops until one does.
Estimate localLikelihood(const Tree& rawTree, const SmoothOptions& options, Targets targets,
                         Column bandwidths);

}  // namespace kernreg
