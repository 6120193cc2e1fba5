#pragma once

#include <vector>

#include "data/sorted_sample.hpp"

namespace kernreg::breaks {

// The x at which y jumps, in increasing order. Each lies midway between two distinct x.
//
// A jump is one that the likelihood prefers, by a wide margin, to a curve of any smoothness and to a random
// walk. Jumps are added one at a time, the best first.
std::vector<double> findBreaks(const SortedSample& sample);

}  // namespace kernreg::breaks
