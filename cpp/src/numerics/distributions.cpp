#include "numerics/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/simd.hpp"

namespace kernreg {
namespace {

// log Γ(b + ½) − log Γ(b), by Stirling's series once b has been raised to where it is accurate.
double logGammaRatio(double b) {
  double product = 1;
  for (; b < 30; ++b) product *= b / (b + 0.5);
  return std::log(product * std::sqrt(b)) - 1 / (8 * b) + 1 / (192 * b * b * b) -
         1 / (640 * integerPower(b, 5));
}

// The incomplete beta function I_z(a, b) over zᵃ (1 − z)ᵇ / B(a, b) (DLMF 8.17.8).
double betaSeries(double z, double a, double b) {
  double sum = 0;
  double term = 1 / a;
  for (int k = 0; term > 1e-17 * sum; ++k) {
    sum += term;
    term *= z * (a + b + k) / (a + 1 + k);
  }
  return sum;
}

}  // namespace

double twoSidedTail(double t, double df) {
  // Beyond this, t differs from the normal by less than the rounding of 1 − z does.
  df = std::min(df, 1e8);
  const double half = df / 2;
  const double z = t * t / (df + t * t);
  const double rest = df / (df + t * t);
  const double front =
      std::sqrt(z / std::numbers::pi) * exponential(half * std::log(rest) + logGammaRatio(half));
  if (z > 0.5 || (t > 1 && front == 0)) return front == 0 ? 0 : front * betaSeries(rest, half, 0.5);
  return std::max(0.0, 1 - front * betaSeries(z, 0.5, half));
}

}  // namespace kernreg
