#pragma once

#include "local/local_smoother.hpp"

namespace kernreg {

using FitAndErrorVisitor = FunctionRef<void(std::size_t, const LocalFit&, double standardError)>;

// Each fit, with the standard error √(Σ lᵢ² σᵢ²) of its estimate: NaN where it has
// none. `variances` holds, as each point's weight, the variance of the Σwy that `tree` has there.
void forEachFitAndError(const Tree& tree, const Tree& variances, const LocalSmoother& smoother,
                        const Windows& windows, FitAndErrorVisitor visit);

// A fit's equivalent kernel for a derivative per half-width of its basis, which no unit of x can overflow.
Coefficients kernelInBasis(const LocalFit& fit, int derivative);

// Σ mass × K(u)² g(v)², from the local sums of K².
Mass quadraticForm(const Coefficients& g, int degree, const LocalSums& sums);

}  // namespace kernreg
