#include "numerics/irls.hpp"

#include <numeric>

namespace kernreg {
namespace {

constexpr int maxSteps = 60;
// Newton's method doubles the digits, so a step in η this small leaves only rounding.
constexpr double finalStep = 1e-7;

}  // namespace

bool maximiseByIrls(IrlsProblem& problem, std::span<double> beta) {
  Column score(beta.size());
  Column step(beta.size(), 0.0);
  const auto slopeAlongStep = [&] {
    return std::inner_product(step.begin(), step.end(), score.begin(), 0.0);
  };
  double decrement = 0;
  for (int iteration = 0; iteration < maxSteps; ++iteration) {
    problem.evaluate(beta, score);
    // Far past the maximum along it, the last step is halved.
    if (!(slopeAlongStep() >= -0.5 * decrement)) {
      for (std::size_t k = 0; k < beta.size(); ++k) {
        step[k] /= 2;
        beta[k] -= step[k];
      }
      continue;
    }

    if (!problem.solve(beta, step)) return false;
    for (std::size_t k = 0; k < beta.size(); ++k) beta[k] += step[k];
    decrement = slopeAlongStep();
    if (problem.squaredLength(step, decrement) < finalStep * finalStep) return true;
  }
  return false;
}

}  // namespace kernreg
