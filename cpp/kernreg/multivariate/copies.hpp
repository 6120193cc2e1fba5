#pragma once

#include <vector>

#include "kernreg/multivariate/dataset.hpp"

// A copy of a row predicts its twin perfectly, so a model that is tuned on copies learns to interpolate.
namespace kernreg {

// Whether unrelated rows often share a y, as zeros and ones do. Equal rows are then no sign of copying.
bool repeatsByChance(Values y);

// All the rows; but if those with tied x are mere copies, only the first of each.
std::vector<std::uint32_t> originalRows(const Dataset& data);

}  // namespace kernreg
