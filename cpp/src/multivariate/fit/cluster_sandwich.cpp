#include "multivariate/fit/cluster_sandwich.hpp"

#include <algorithm>

#include "multivariate/fit/interval.hpp"
#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg::multivariate {

ClusterSandwich::ClusterSandwich(const Sample& sample, int terms)
    : labels_(sample.data.clusters),
      sums_(static_cast<std::size_t>(extentOf(labels_).max) + 1),
      weightedTerms_(terms, static_cast<int>(sums_.size()), 0) {}

void ClusterSandwich::sumClusters(LocalFit& fit) {
  const NormalEquations& equations = fit.equations();
  fit.forEachBlock([&](const Block& block) {
    BlockColumn fitted;
    BlockColumn influence;
    block.evaluate(equations.coefficients(), fitted);
    block.evaluate(equations.influence(), influence);
    for (std::size_t i = 0; i < block.size; ++i) {
      const double weight = block.weights[i] * influence[i];
      if (weight == 0) continue;
      const int cluster = static_cast<int>(labels_[fit.rows().source(block.first + i)]);
      Sums& sums = sums_[cluster];
      if (sums.absoluteWeight == 0) met_.push_back(cluster);
      sums.residual += weight * (block.y[i] - fitted[i]);
      sums.absoluteWeight += std::abs(weight);
      for (int term = 0; term < equations.terms(); ++term)
        weightedTerms_(term, cluster) += weight * block.terms[term][i];
    }
  });
}

// With a = Σ l b over a cluster and g = M⁻¹e₀, its leverage along g is aᵀM⁻¹a / aᵀg. That is a row's own
// leverage if the cluster's rows are tied, and its share of the weight if they are spread as all are.
ClusterSandwich::Result ClusterSandwich::operator()(LocalFit& fit, FunctionRef<double()> pooledNoise) {
  sumClusters(fit);
  NormalEquations& equations = fit.equations();
  std::vector<Double2> lanes(equations.terms());
  double variance = 0;
  double squares = 0;
  double fourths = 0;
  for (const int cluster : met_) {
    const std::span<double> terms = weightedTerms_.column(cluster);
    std::ranges::transform(terms, lanes.begin(), splat);
    const Sums sums = std::exchange(sums_[cluster], {});
    const double leverage = equations.inverseForm(lanes)[0] / dot(terms, equations.influence());
    const double say = square(sums.absoluteWeight);
    std::ranges::fill(terms, 0);
    if (say < 1e-100) continue;
    variance += leverage < maxLeverage ? square(sums.residual / (1 - leverage)) : say * pooledNoise();
    squares += say;
    fourths += square(say);
  }
  met_.clear();
  return {variance, std::max(1.0, square(squares) / fourths - 1)};
}

}  // namespace kernreg::multivariate
