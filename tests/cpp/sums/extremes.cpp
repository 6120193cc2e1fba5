// Inputs with which the fuzzer once read out of bounds, or never ended. The sanitizers do most of the
// checking.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "numerics/error.hpp"
#include "numerics/sort.hpp"
#include "sums/reference.hpp"

using namespace kernreg;

TEST_CASE("a robust default curve survives x and y that span hundreds of orders of magnitude") {
  const auto rows = GENERATE(testing::OwnedRows{{1e300, 8e-16, 2e-16, 8e-16}, {1e300, 1e-15, 0, 0}},
                             testing::OwnedRows{{2e-201, -1e7, 6e-201}, {2e-201, -1e7, 6e-201}},
                             testing::OwnedRows{{8.8e-16, 4.3e-16, 1e300}, {1e-15, 1e-15, 1e300}});
  try {
    const Curve curve = smooth(rows, {.robust = 2});
    CHECK(extentOf(curve.y).length() >= 0);
  } catch (const Error& error) {
    CHECK(error.code == ErrorCode::invalidData);
  }
}

TEST_CASE("sorting refuses what is not finite") {
  CHECK_THROWS_AS(sortWithOrder(std::array{3.0, notANumber, 2.0, 1.0}), Error);
  CHECK_THROWS_AS(sortWithOrder(std::array{infinity, 2.0, 1.0}), Error);
}

TEST_CASE("a range of x that only subnormal numbers can measure is refused") {
  CHECK_THROWS_AS((testing::OwnedRows{{0, 1e-310}, {1, 2}}.sample()), Error);
}

TEST_CASE("a huge window whose edge is at zero finds that edge") {
  testing::OwnedRows rows = testing::makeRows("even", 3000);
  for (double& x : rows.x) x *= 1e200;
  std::ranges::fill(rows.y, 0.25);
  const std::array at{5e199};
  CHECK(smooth(rows, {.kernel = "epanechnikov", .bandwidth = 5e199, .at = at}).y[0] == 0.25);
}
