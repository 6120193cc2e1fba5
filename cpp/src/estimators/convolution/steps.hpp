#pragma once

#include "kernels/constants.hpp"
#include "sums/local_sums.hpp"

namespace kernreg {

// What a unit jump at u adds to the estimate's ν-th derivative, times h^ν: ∫ᵤ^∞ K, then K, then −K′.
class StepResponse {
 public:
  explicit StepResponse(const Kernel& kernel) : kernel_(kernel), tail_(kernel) {}

  double at(double u, int derivative) const;
  // Summed over the jumps of a cell on which u = a + st.
  double over(double a, double s, std::span<const Mass> moments, int derivative) const;

 private:
  const Kernel& kernel_;
  TailMass tail_;
};

// The step function that is yᵢ between the midpoints around xᵢ, and level beyond the ends.
class Steps {
 public:
  // x is increasing. y must outlive the steps.
  Steps(Values x, Values y);

  // The steps convolved with the kernel in each window, or a derivative of that curve.
  Column convolve(const Kernel& kernel, int derivative, bool direct, const Windows& windows) const;
  // The weight of each y in that, for one window.
  Column weights(const Kernel& kernel, int derivative, Window window) const;

 private:
  Values y_;
  Column midpoints_;
  // Of the masses (1, yᵢ₊₁ − yᵢ) at the midpoints: summation by parts turns the integral into a sum.
  Tree jumps_;
};

}  // namespace kernreg
