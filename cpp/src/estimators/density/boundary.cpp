#include "estimators/density/boundary.hpp"

#include <cmath>

#include "kernels/constants.hpp"

namespace kernreg {
namespace {

constexpr int steps = 128;
// Beyond this many bandwidths a Gaussian has less than 1e-9 of its mass.
constexpr double gaussianReach = 6;

}  // namespace

BoundaryCorrection::BoundaryCorrection(const Kernel& kernel)
    : reach_(kernel.isCompact() ? 1 : gaussianReach), moments_(steps + 1, Moments{}), heights_(steps + 1) {
  const double step = reach_ / steps;
  // A window is open, so its last height is taken just inside.
  for (int k = 0; k <= steps; ++k) heights_[k] = kernel(k * step * (1 - 1e-15));
  for (int k = 0; k < steps; ++k) {
    for (int j = 0; j < 3; ++j) {
      const auto term = [&](double u) { return integerPower(u, j) * kernel(u); };
      moments_[k + 1][j] = moments_[k][j] + integrate(term, k * step, (k + 1) * step, 1);
    }
  }
}

// Hermite's cubic, since the moments' slopes are known.
BoundaryCorrection::Moments BoundaryCorrection::momentsUpTo(double u) const {
  if (u >= reach_) return moments_.back();
  const double step = reach_ / steps;
  const int k = std::min(static_cast<int>(u / step), steps - 1);
  const double t = u / step - k;
  Moments moments{};
  for (int j = 0; j < 3; ++j) {
    const double rise = moments_[k + 1][j] - moments_[k][j];
    const double leftBend = step * integerPower(k * step, j) * heights_[k] - rise;
    const double rightBend = step * integerPower((k + 1) * step, j) * heights_[k + 1] - rise;
    moments[j] = moments_[k][j] + t * (rise + (1 - t) * ((1 - t) * leftBend - t * rightBend));
  }
  return moments;
}

double BoundaryCorrection::operator()(double density, double meanU, double before, double after) const {
  if (density == 0 || std::min(before, after) >= reach_) return density;
  const Moments left = momentsUpTo(before);
  const Moments right = momentsUpTo(after);
  const double mass = left[0] + right[0];
  const double mean = (right[1] - left[1]) / mass;
  const double variance = (left[2] + right[2]) / mass - square(mean);
  // The linear boundary kernel gives density / mass × (1 + tilt).
  const double tilt = mean * (mean - meanU) / variance;
  return density / mass * exponential(tilt);
}

}  // namespace kernreg
