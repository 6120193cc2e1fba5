#pragma once

#include "data/sorted_sample.hpp"

namespace kernreg {

// The distance from each of some increasing centres to its k-th nearest row. Ties and rows of relative
// weight 0 all count, and a frequency weight counts as that many rows.
Column neighbourDistances(const SortedSample& sample, Values centres, double k);

// The same for any increasing x, each counted once.
Column neighbourDistances(Values x, Values centres, std::size_t k);

}  // namespace kernreg
