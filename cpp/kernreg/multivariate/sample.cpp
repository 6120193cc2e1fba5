#include "kernreg/multivariate/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernreg/support/sort.hpp"

namespace kernreg::multivariate {

double typicalValue(Values values) {
  std::vector<double> few;
  for (std::size_t i = 0; i < values.size(); i += values.size() / 101 + 1) few.push_back(values[i]);
  return sortWithOrder(few).values[few.size() / 2];
}

void normaliseToMeanOne(std::span<double> weights) {
  // First by the largest, so that the sum cannot overflow.
  const double largest = extentOf(weights).greatest;
  for (double& weight : weights) weight /= largest;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight *= static_cast<double>(weights.size()) / total;
}

double Sample::count() const {
  if (!frequency || data.weights.empty()) return static_cast<double>(size());
  return std::accumulate(data.weights.begin(), data.weights.end(), 0.0);
}

double levelSteepness(double lambda) {
  return lambda == 0 ? impassable : -2 * std::log(lambda);
}

}  // namespace kernreg::multivariate
