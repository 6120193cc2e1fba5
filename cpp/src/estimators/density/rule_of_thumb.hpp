#pragma once

#include "data/sample.hpp"
#include "kernels/kernel.hpp"

namespace kernreg {

// The rows of a density, in any order. `w` is empty if there are no weights.
struct WeightedX {
  Values x;
  Values w;
  const SampleFacts& facts;
};

double totalWeight(const WeightedX& sample);

// Silverman's rule of thumb, 0.9 min(sd, IQR/1.34) n^(−1/5), converted to the kernel's own scale.
double silvermanBandwidth(const WeightedX& sample, const Kernel& kernel);

}  // namespace kernreg
