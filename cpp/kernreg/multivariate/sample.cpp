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

double Sample::count() const {
  if (!frequency || data.weights.empty()) return static_cast<double>(size());
  return std::accumulate(data.weights.begin(), data.weights.end(), 0.0);
}

double levelSteepness(double lambda) {
  return lambda == 0 ? impassable : -2 * std::log(lambda);
}

}  // namespace kernreg::multivariate
