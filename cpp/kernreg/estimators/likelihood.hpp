#pragma once

#include "kernreg/engine/sorted_sample.hpp"
#include "kernreg/engine/tree.hpp"
#include "kernreg/estimators/estimate.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// The tree that local likelihood needs: of y as given, since a run of zeros must sum to exactly zero.
Tree treeOfRawResponse(const SortedSample& sample);

// Maximises the kernel-weighted likelihood of options.family over polynomials on the link's scale.
// Where no maximum exists, as under perfect separation, the degree drops until one does.
Estimate localLikelihood(const Tree& rawTree, const SmoothOptions& options, Targets targets,
                         Column bandwidths);

}  // namespace kernreg
