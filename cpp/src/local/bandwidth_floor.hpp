#pragma once

#include "local/local_smoother.hpp"

// One of the guards of bandwidth "auto".
namespace kernreg {

// Widens windows to give real weight to one more distinct x than the fit needs, and to both sides of a gap,
// so the curve has no gap or spike. Where each x has many rows, they only just reach those that the fit
// needs. `adjust` is the factor that the bandwidths already hold.
Column widenWhereSparse(const Tree& tree, const LocalSmoother& smoother, const Windows& windows,
                        double rowsPerPoint = 1, double adjust = 1);

}  // namespace kernreg
