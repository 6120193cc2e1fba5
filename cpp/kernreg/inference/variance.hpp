#pragma once

#include "kernreg/engine/fitting.hpp"

namespace kernreg {

// The variances of local fits, Σ lᵢ² σᵢ², as sums of K² over a second tree.
class FitVariance {
 public:
  // `variances` holds, as each point's weight, the variance of the Σwy that the fits see there.
  FitVariance(const Tree& variances, const LocalModel& model);

  // NaN where the fit has no such derivative.
  double operator()(const LocalFit& fit, int derivative = 0) const;

 private:
  Kernel kernel_;
  Summer squares_;
  mutable std::size_t nearest_ = 0;
};

}  // namespace kernreg
