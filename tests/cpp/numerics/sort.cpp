#include "numerics/sort.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>
#include <vector>

#include "numerics/random.hpp"
#include "numerics/search.hpp"

using namespace kernreg;

namespace {

std::vector<double> draw(int shape, int n) {
  Random random(shape + n);
  std::vector<double> values;
  for (int i = 0; i < n; ++i) {
    const double z = random.normal();
    const std::array shapes{z, std::round(3 * z), std::copysign(std::exp(150 * random.normal()), z), -1.0 * i,
                            i % 2 == 0 ? 1e-320 * i : 1 + 1e-16 * i};
    values.push_back(shapes[shape]);
  }
  return values;
}

}  // namespace

TEST_CASE("the bucket sort is a stable sort, and quantiles match it") {
  const std::vector<double> values = draw(GENERATE(0, 1, 2, 3, 4), GENERATE(1, 2, 25, 999, 20000));
  std::vector<std::uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return values[i]; });

  const Sorted sorted = sortWithOrder(values);
  CHECK(std::ranges::equal(sorted.order, order));
  CHECK(std::ranges::equal(sorted.values, gather(values, order)));
  for (const double probability : {0.0, 0.25, 0.5, 1.0}) {
    const double place = probability * static_cast<double>(values.size() - 1);
    const double found = quantile(values, probability);
    CHECK(found >= sorted.values[static_cast<std::size_t>(place)]);
    CHECK(found <= sorted.values[static_cast<std::size_t>(std::ceil(place))]);
  }
}

TEST_CASE("a frequency counts as that many values") {
  CHECK(median(std::array{5.0, 1.0, 3.0}, std::array{3.0, 2.0, 1.0}) == 4);
  CHECK(median(std::array{5.0, 1.0, 3.0}, std::array{1.0, 0.0, 2.0}) == 3);
}

TEST_CASE("a search finds the same point from any hint") {
  constexpr std::size_t end = 40;
  for (std::size_t answer = 0; answer <= end; ++answer) {
    for (std::size_t hint = 0; hint <= end; ++hint) {
      REQUIRE(partitionPointNear(hint, end, [&](std::size_t i) { return i < answer; }) == answer);
    }
  }
}
