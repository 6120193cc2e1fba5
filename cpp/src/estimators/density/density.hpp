#pragma once

#include "data/estimate.hpp"
#include "data/sample.hpp"
#include "estimators/options.hpp"

namespace kernreg {

// Silverman's rule of thumb, 0.9 min(sd, IQR/1.34) n^(−1/5), converted to the kernel's own scale.
double densityBandwidth(const Sample& sample, const Kernel& kernel);

// Σ w K((x − xᵢ)/h) / (h Σw). The sample's y is not used.
Estimate densityEstimate(Sample sample, const SmoothOptions& options, Values targets, double h);

}  // namespace kernreg
