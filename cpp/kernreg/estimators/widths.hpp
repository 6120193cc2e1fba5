#pragma once

#include "kernreg/engine/sorted_sample.hpp"
#include "kernreg/estimators/options.hpp"

namespace kernreg {

// The bandwidth at each of some increasing centres, or just one if it is the same at all. It is the
// widest of options.bandwidth, the span or neighbours, and the floor of an automatic bandwidth.
Column bandwidthsAt(const SortedSample& sample, const SmoothOptions& options, Values centres);

}  // namespace kernreg
