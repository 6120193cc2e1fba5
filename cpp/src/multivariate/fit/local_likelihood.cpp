#include "multivariate/fit/local_likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/irls.hpp"

namespace kernreg::multivariate {
namespace {

// A Newton step is the least-squares fit to (y − μ)/V with the weights W V.
class NeighbourhoodLikelihood final : public IrlsProblem {
 public:
  NeighbourhoodLikelihood(LocalFit& fit, Family family, int degree, Values spreads)
      : fit_(fit), equations_(fit.equations()), family_(family), degree_(degree), spreads_(spreads) {}

  void evaluate(Values beta, std::span<double> score) override {
    beta_ = beta;
    fit_.sum([this](Block& block) { toWorkingRows(block); });
    for (int term = 0; term < equations_.terms(); ++term) score[term] = equations_.response(term);
  }

  bool solve(Values beta, std::span<double> step) override {
    if (!fit_.solveSummed([this](Block& block) { toWorkingRows(block); }, degree_)) return false;
    std::ranges::copy(equations_.coefficients(), step.begin());
    for (std::size_t term = 0; term < beta.size(); ++term) {
      if (std::abs(beta[term] + step[term]) * spreads_[term] > divergingEffect) return false;
    }
    return !equations_.droppedDegree();
  }

  // The mean square over the rows, since the basis is centred on a location that may be far from them.
  double squaredLength(Values /*step*/, double decrement) const override {
    return decrement / equations_.moment(0, 0);
  }

 private:
  void toWorkingRows(Block& block) {
    block.evaluate(beta_, working_);
    for (std::size_t i = 0; i < block.size; i += 2) {
      const Double2 weight = load2(block.weights + i);
      // The polynomial may be anything at a row that has no weight.
      const auto [mean, exactVariance] = momentsAt(family_, weight > 0 ? load2(&working_[i]) : Double2{});
      const Double2 variance = laneMax(exactVariance, splat(1e-100));
      store2(&weights_[i], weight * variance);
      store2(&working_[i], (load2(block.y + i) - mean) / variance);
    }
    block.y = working_.data();
    block.weights = weights_.data();
  }

  LocalFit& fit_;
  NormalEquations& equations_;
  Family family_;
  int degree_;
  Values spreads_;  // each term's standard deviation over the rows
  Values beta_;
  BlockColumn working_;
  BlockColumn weights_;
};

}  // namespace

double maximiseLikelihood(LocalFit& fit, Family family, double maxMean) {
  NormalEquations& equations = fit.equations();
  const double weight = equations.moment(0, 0);
  const double upperBound = family == Family::binomial ? 1 : infinity;
  const double mean = std::clamp(fit.mean(), 0.0, upperBound);
  std::vector<double> beta(equations.terms());
  if (mean == 0 || upperBound - mean < nearlyCertain) {
    beta[0] = mean;
    equations.setCoefficients(beta);
    return mean;
  }

  std::vector<double> spreads(equations.terms());
  for (int term = 1; term < equations.terms(); ++term) {
    const double variance =
        equations.moment(term, term) / weight - square(equations.moment(term, 0) / weight);
    spreads[term] = std::sqrt(std::max(0.0, variance));
  }
  for (int degree = equations.basis().back().degree; degree > 0; --degree) {
    std::ranges::fill(beta, 0);
    beta[0] = link(family, mean);
    NeighbourhoodLikelihood likelihood(fit, family, degree, spreads);
    if (!maximiseByIrls(likelihood, beta)) continue;
    const auto [estimate, slope] = momentsAt(family, splat(beta[0]));
    if (estimate[0] > maxMean) continue;
    for (double& coefficient : beta) coefficient *= slope[0];
    beta[0] = estimate[0];
    equations.setCoefficients(beta);
    return estimate[0];
  }
  fit.solve(0);
  return mean;
}

}  // namespace kernreg::multivariate
