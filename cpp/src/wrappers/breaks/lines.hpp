#pragma once

#include "data/pooling.hpp"

namespace kernreg::breaks {

// The value at x of the least-squares line through the points from `begin` to before `end`. Fewer than four
// would set its slope too loosely, and give their mean.
double lineAt(const PooledPoints& points, std::size_t begin, std::size_t end, double x);

}  // namespace kernreg::breaks
