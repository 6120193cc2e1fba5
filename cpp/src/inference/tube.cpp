#include "inference/tube.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/distributions.hpp"
#include "numerics/error.hpp"
#include "numerics/simd.hpp"

namespace kernreg {

double criticalValue(double level, double df, double length) {
  df = std::min(df, 1e8);
  const auto escapes = [&](double c) {
    const double alongPath = length / std::numbers::pi * exponential(-df / 2 * std::log(1 + c * c / df));
    return alongPath + twoSidedTail(c, df) > 1 - level;
  };
  double low = 0;
  double high = 1;
  for (; escapes(high) && high < 1e100; high *= 2) low = high;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (escapes(middle) ? low : high) = middle;
  }
  return (low + high) / 2;
}

double studentWidening(double level, double ownDf, double bandDf) {
  const double ratio = criticalValue(level, ownDf) / criticalValue(level, bandDf);
  return ratio * ratio;
}

double stepAlongTube(double cosine) {
  // The arc over a short chord, without libm's arccosine.
  const double chord = std::sqrt(std::max(0.0, 2 - 2 * cosine));
  return chord * (1 + square(chord) / 24);
}

void requireResiduals(double residualDf, double rows) {
  if (residualDf < 0.5) {
    fail(ErrorCode::tooFewRows, {"An interval needs more rows than ", rows,
                                 ": the curve passes through them, which leaves no noise to measure."});
  }
}

}  // namespace kernreg
