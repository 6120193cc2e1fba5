#pragma once

#include "numerics/buffer.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {

// A sum of squares and its mass, whose ratio estimates a variance.
using Evidence = Double2;

inline double varianceOf(Evidence evidence) {
  return evidence[1] > 0 ? std::max(0.0, evidence[0]) / evidence[1] : 0;
}

// The variance at each run, at least `least`. `count` is the number of residuals behind the evidence.
//
// It may follow an exponential trend in `covariate`. Noise often grows as a power of x, and only a trend
// carries that into a sparse tail, where the residuals are few and the fit has absorbed them.
Column smoothVariance(const Buffer<Evidence>& evidence, double count, const Column& covariate, double least);

}  // namespace kernreg::adaptive
