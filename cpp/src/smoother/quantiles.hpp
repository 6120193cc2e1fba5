#pragma once

#include <vector>

#include "smoother/plan.hpp"

namespace kernreg {

// A curve for each level, in the order given, at the same x and never crossing.
std::vector<Curve> quantiles(PreparedSample& data, Values levels, const Options& options);

}  // namespace kernreg
