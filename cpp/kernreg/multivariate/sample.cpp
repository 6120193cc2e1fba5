#include "kernreg/multivariate/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace kernreg {

Extent extentOf(Values values) {
  constexpr std::size_t lanes = 4;
  std::array<Pair, lanes> least;
  std::array<Pair, lanes> most;
  least.fill(both(infinity));
  most.fill(both(-infinity));
  std::size_t i = 0;
  for (; i + 2 * lanes <= values.size(); i += 2 * lanes) {
    for (std::size_t k = 0; k < lanes; ++k) {
      const Pair pair = loadPair(&values[i + 2 * k]);
      least[k] = lesser(least[k], pair);
      most[k] = greater(most[k], pair);
    }
  }

  Extent extent;
  for (; i < values.size(); ++i)
    extent = {std::min(extent.least, values[i]), std::max(extent.most, values[i])};
  for (std::size_t k = 0; k < lanes; ++k) {
    extent.least = std::min({extent.least, least[k][0], least[k][1]});
    extent.most = std::max({extent.most, most[k][0], most[k][1]});
  }
  return extent;
}

double typicalValue(Values values) {
  std::vector<double> few;
  for (std::size_t i = 0; i < values.size(); i += values.size() / 101 + 1) few.push_back(values[i]);
  std::ranges::sort(few);
  return few[few.size() / 2];
}

double Sample::count() const {
  if (!frequency || data.weights.empty()) return static_cast<double>(size());
  return std::accumulate(data.weights.begin(), data.weights.end(), 0.0);
}

double levelSteepness(double lambda) {
  return lambda == 0 ? impassable : -2 * std::log(lambda);
}

}  // namespace kernreg
