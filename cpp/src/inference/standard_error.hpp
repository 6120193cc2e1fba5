#pragma once

#include "sums/fitting.hpp"

namespace kernreg {

// As forEachFit, and with each fit the standard error √(Σ lᵢ² σᵢ²) of its `derivative`: NaN where it has
// none. `variances` holds, as each point's weight, the variance of the Σwy that `tree` has there.
void forEachFitAndError(const Tree& tree, const Tree& variances, const LocalModel& model,
                        const Windows& windows, int derivative,
                        FunctionRef<void(std::size_t, const LocalFit&, double)> visit);

// A fit's equivalent kernel for a derivative per half-width of its basis, which no unit of x can overflow.
Coefficients kernelInBasis(const LocalFit& fit, int derivative);

// Σ mass × K(u)² g(v)², from the local sums of K².
Mass quadraticForm(const Coefficients& g, int degree, const LocalSums& sums);

}  // namespace kernreg
