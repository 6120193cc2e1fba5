#include "multivariate/neighbours/sample.hpp"

#include <cmath>
#include <numeric>

#include "multivariate/data/groups.hpp"

namespace kernreg::multivariate {

double Sample::count() const {
  if (!frequency || data.weights.empty()) return static_cast<double>(size());
  return std::accumulate(data.weights.begin(), data.weights.end(), 0.0);
}

double Sample::independentCount() const {
  return data.clusters.empty() ? count() : static_cast<double>(countLabels(data.clusters));
}

double inverseOfLambda(double lambda) {
  return lambda == 0 ? maxInverseBandwidth : -2 * std::log(lambda);
}

}  // namespace kernreg::multivariate
