#pragma once

#include "kernels/kernel.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

// ∫ f(u) du between two limits on which f is smooth, to rounding error. One panel is exact to degree 15.
double integrate(FunctionRef<double(double)> f, double from, double to, int panels = 16);

// Where a named kernel ends, or for a Gaussian, where it no longer matters to an integral.
double integrationLimit(const Kernel& kernel);

// ∫₀^∞ uʲ K(u) du
double halfMoment(const Kernel& kernel, int j);

// μⱼ = ∫ uʲ K(u) du
double moment(const Kernel& kernel, int j);

// R(K) = ∫ K(u)² du
double roughness(const Kernel& kernel);

// The standard deviation of the kernel's envelope, by which windows of different kernels compare.
double kernelSpread(const Kernel& kernel);

// δ = (R/μ₂²)^(1/5). Second-order kernels smooth alike when their bandwidths are in the ratio of their δ.
double canonicalBandwidth(const Kernel& kernel);

// ∫ᵤ^∞ K, for a named kernel.
class TailMass {
 public:
  explicit TailMass(const Kernel& kernel);
  double operator()(double u) const;

 private:
  const Kernel& kernel_;
  // For a compact kernel, the tail in powers of the distance from u to the edge.
  std::array<double, 32> polynomial_{};
  int terms_ = 0;
};

// The share of the rows with which the Epanechnikov kernel of the same order reaches the same error.
double efficiency(const Kernel& kernel);

}  // namespace kernreg
