#pragma once

#include <span>

#include "noise/sum_of_squares.hpp"
#include "numerics/buffer.hpp"
#include "numerics/extent.hpp"

// The variance of the noise along x. Each function takes sums of squared residuals in order of x. A `floor`
// is positive, and no stretch is taken to be quieter. If x `wraps`, its two ends are neighbours.
namespace kernreg::noise {

using Squares = std::span<const SumOfSquares>;

// The geometric mean of the variance along x, stretches without noise aside. No one wild row can set it.
double typicalVariance(Squares squares);

// Running means of several widths, a constant among them, averaged by how well each predicts the residuals
// that it leaves out. Nothing is extrapolated.
Column smoothVariance(Squares squares, double floor, bool wraps = false);

struct VarianceFunction {
  Column variances;
  // How far the level alone would account for them, up to a factor.
  Column levelTrend;
};

// The same, but the variance may also follow powers of the level's distances from the ends of `range`, as
// that of counts, proportions and growth does.
VarianceFunction fitVariance(Squares squares, Values levels, Extent range, double floor, bool wraps = false);

}  // namespace kernreg::noise
