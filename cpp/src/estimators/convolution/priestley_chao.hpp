#pragma once

#include "data/estimate.hpp"
#include "estimators/convolution/spacings.hpp"
#include "estimators/options.hpp"

namespace kernreg {

// Σ (xᵢ − xᵢ₋₁) K((x − xᵢ)/h) yᵢ / h. Corrected, K is replaced by the boundary kernel of mass 1 and
// first moment 0, which is a local line weighted by the spacings.
Estimate priestleyChao(const Spacings& spacings, Response response, const SmoothOptions& options,
                       Targets targets, Column bandwidths);

// The local polynomial that the corrected estimator is.
SmoothOptions correctedPriestleyChao(SmoothOptions options);

}  // namespace kernreg
