#include "data/axis_transform.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "numerics/moments.hpp"
#include "numerics/numbers.hpp"
#include "numerics/random.hpp"
#include "numerics/sort.hpp"

using namespace kernreg;

namespace {

double skewness(Column values) {
  standardise(values);
  double sum = 0;
  for (const double value : values) sum += integerPower(value, 3);
  return sum / static_cast<double>(values.size());
}

}  // namespace

TEST_CASE("the fitted asinh transform draws in a long tail on either side, and keeps the order") {
  const double side = GENERATE(1.0, -1.0);
  Random random(3);
  Column values(1000);
  for (double& value : values) value = 50 + side * std::exp(1.5 * random.normal());
  const Column sorted = sortWithOrder(values).values;
  const Column transformed = fitAsinhTransform(sorted)(sorted);
  CHECK(std::ranges::is_sorted(transformed));
  CHECK(side * skewness(sorted.copy()) > 4);
  CHECK(std::abs(skewness(transformed.copy())) < 0.6);
}
