#pragma once

#include <array>

#include "kernels/kernel.hpp"
#include "numerics/buffer.hpp"

namespace kernreg {

// Corrects a density for the part of each window that lies beyond a bound. The linear boundary kernel (Jones
// 1993) has the interior's order of bias, and Jones and Foster's (1996) form of it is never negative.
class BoundaryCorrection {
 public:
  // The kernel is named, and never negative.
  explicit BoundaryCorrection(const Kernel& kernel);

  // In bandwidths. Farther from a bound than this, nothing is corrected.
  double reach() const { return reach_; }

  // The window is cut off `before` and `after` so many bandwidths from its centre. `density` is the plain
  // estimate, and `meanU` the mean of u = (xᵢ − x)/h under its weights.
  double operator()(double density, double meanU, double before, double after) const;

 private:
  using Moments = std::array<double, 3>;

  // ∫₀ᵘ vʲ K(v) dv
  Moments momentsUpTo(double u) const;

  double reach_;
  // The moments and the kernel, at even steps of u.
  Buffer<Moments> moments_;
  Column heights_;
};

}  // namespace kernreg
