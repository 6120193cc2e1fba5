#pragma once

#include "numerics/buffer.hpp"

namespace kernreg {

// A proportion this near to 1 is beneath the accuracy of the sums, and has no likelihood worth maximising.
inline constexpr double nearlyCertain = 1e-12;
// A term that moves η this much over one standard deviation of the rows is diverging.
inline constexpr double divergingEffect = 60;

// The weighted log likelihood of a generalised linear model with its canonical link, η = Σ βₖ bₖ.
class IrlsProblem {
 public:
  virtual ~IrlsProblem() = default;

  // Sums the information Σ W V b bᵀ and the score Σ W (y − μ) b at β, and writes the score.
  virtual void evaluate(Values beta, std::span<double> score) = 0;
  // Writes the Newton step that those sums give. False if the information is singular, or β is diverging.
  virtual bool solve(Values beta, std::span<double> step) = 0;
  // The square of about how far a step moves η. `decrement` is the step's product with the score.
  virtual double squaredLength(Values step, double decrement) const = 0;
};

// Iteratively reweighted least squares with step halving, from `beta`, which it overwrites. False if there is
// no maximum, as under perfect separation.
bool maximiseByIrls(IrlsProblem& problem, std::span<double> beta);

}  // namespace kernreg
