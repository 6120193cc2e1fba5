#pragma once

#include "kernreg/engine/fitting.hpp"

namespace kernreg {

// As forEachFit, and with each fit the variance Σ lᵢ² σᵢ² of its `derivative`: NaN where it has none.
// `variances` holds, as each point's weight, the variance of the Σwy that `tree` has there.
void forEachFitAndVariance(const Tree& tree, const Tree& variances, const LocalModel& model,
                           const Windows& windows, int derivative,
                           FunctionRef<void(std::size_t, const LocalFit&, double)> visit);

}  // namespace kernreg
