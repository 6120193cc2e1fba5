#pragma once

#include "data/sorted_sample.hpp"
#include "estimators/options.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// The bandwidth at each of some increasing centres, or just one if it is the same at all. It is the
// widest of options.bandwidth and the span or neighbours.
Column bandwidthsAt(const SortedSample& sample, const SmoothOptions& options, Values centres);

// The floor of an automatic bandwidth. It gives real weight to one more distinct x than the fit needs,
// and to both sides of a gap, so the curve has no gap or spike. Where each x has many rows, it only just
// reaches those that the fit needs.
Column widenWhereSparse(const Tree& tree, const SmoothOptions& options, Values centres, Values bandwidths,
                        double rowsPerPoint = 1);

}  // namespace kernreg
