#include "multivariate/fit/local_likelihood.hpp"

#include <algorithm>
#include <optional>

namespace kernreg::multivariate {
namespace {

using Polynomial = std::vector<double>;

constexpr int maxSteps = 60;
// The mean square of the last step in η. Newton's method doubles the digits, so it leaves only rounding.
constexpr double finalStepSquared = 1e-14;
// A term that moves η this much within the rows' own spread is running off to a step.
constexpr double runaway = 60;
// A proportion this near to 1 is beneath the accuracy of the sums.
constexpr double nearlyCertain = 1e-12;

// A Newton step is the least-squares fit to (y − μ)/V with the weights W V.
struct WorkingRows {
  Family family;
  Values beta;
  BlockColumn working;
  BlockColumn weights;

  void rewrite(Block& block) {
    block.evaluate(beta, working);
    for (std::size_t i = 0; i < block.size; i += 2) {
      const Double2 weight = load2(block.weights + i);
      // The polynomial may be anything at a row that has no weight.
      const auto [mean, exactVariance] = momentsAt(family, weight > 0 ? load2(&working[i]) : Double2{});
      const Double2 variance = laneMax(exactVariance, splat(1e-100));
      store2(&weights[i], weight * variance);
      store2(&working[i], (load2(block.y + i) - mean) / variance);
    }
    block.y = working.data();
    block.weights = weights.data();
  }
};

std::optional<Polynomial> climb(LocalFit& fit, Family family, int degree, double mean, Values spreads) {
  NormalEquations& equations = fit.equations();
  Polynomial beta(equations.terms());
  Polynomial step(equations.terms());
  beta[0] = link(family, mean);
  const auto slopeAlongStep = [&] {
    double slope = 0;
    for (int term = 0; term < equations.terms(); ++term) slope += step[term] * equations.response(term);
    return slope;
  };

  WorkingRows rows;
  rows.family = family;
  rows.beta = beta;
  const auto rewrite = [&](Block& block) { rows.rewrite(block); };
  double promise = 0;
  for (int iteration = 0; iteration < maxSteps; ++iteration) {
    fit.sum(rewrite);
    // Past the ridge by much, the last step is halved.
    if (!(slopeAlongStep() >= -0.5 * promise)) {
      for (int term = 0; term < equations.terms(); ++term) beta[term] -= step[term] /= 2;
      continue;
    }
    if (!fit.solveSummed(rewrite, degree) || equations.droppedDegree()) return {};
    for (int term = 0; term < equations.terms(); ++term) {
      beta[term] += step[term] = equations.coefficients()[term];
      if (std::abs(beta[term]) * spreads[term] > runaway) return {};
    }
    promise = slopeAlongStep();
    if (promise < finalStepSquared * equations.moment(0, 0)) return beta;
  }
  return {};
}

}  // namespace

double maximiseLikelihood(LocalFit& fit, Family family, double ceiling) {
  NormalEquations& equations = fit.equations();
  const double weight = equations.moment(0, 0);
  const double highest = family == Family::binomial ? 1 : infinity;
  const double mean = std::clamp(fit.mean(), 0.0, highest);
  Polynomial onScaleOfY(equations.terms());
  onScaleOfY[0] = mean;
  if (mean == 0 || highest - mean < nearlyCertain) {
    equations.setCoefficients(onScaleOfY);
    return mean;
  }

  std::vector<double> spreads(equations.terms());
  for (int term = 1; term < equations.terms(); ++term) {
    spreads[term] = std::sqrt(
        std::max(0.0, equations.moment(term, term) / weight - square(equations.moment(term, 0) / weight)));
  }
  for (int degree = equations.basis().back().degree; degree > 0; --degree) {
    if (const std::optional<Polynomial> beta = climb(fit, family, degree, mean, spreads)) {
      const auto [atLocation, slope] = momentsAt(family, splat(beta->front()));
      if (atLocation[0] > ceiling) continue;
      for (int term = 1; term < equations.terms(); ++term) onScaleOfY[term] = slope[0] * (*beta)[term];
      onScaleOfY[0] = atLocation[0];
      equations.setCoefficients(onScaleOfY);
      return atLocation[0];
    }
  }
  fit.solve(0);
  return mean;
}

}  // namespace kernreg::multivariate
