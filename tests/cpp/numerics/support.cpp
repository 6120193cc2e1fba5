#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "numerics/error.hpp"
#include "numerics/extent.hpp"
#include "numerics/ldl.hpp"
#include "numerics/random.hpp"
#include "numerics/simd.hpp"

using namespace kernreg;

TEST_CASE("exponential agrees with the standard library") {
  Random random(1);
  Column errors(20000);
  for (double& error : errors) {
    const double z = 700 * integerPower(2 * random.uniform() - 1, 3);
    error = std::abs(exponential(z) / std::exp(z) - 1);
  }
  // An extent is NaN if any value is.
  CHECK(extentOf(errors).max < 5e-16);
  CHECK(exponential(0.0) == 1);
  CHECK(exponential(-1e300) == 0);
  CHECK(exponential(-infinity) == 0);
}

TEST_CASE("messages show numbers as people write them") {
  CHECK(message({"y[", 12, "] is ", -infinity}) == "y[12] is -Infinity");
  CHECK(message({-0.5}) == "-0.5");
  CHECK(message({0.00123456789}) == "0.00123457");
  CHECK(message({1767225600000}) == "1767225600000");
  CHECK(message({2.5e-15}) == "2.5e-15");
}

TEST_CASE("the factorisation stops at a dependent term and solves the block before it") {
  std::array<double, 9> entries{4, 2, 6, 2, 5, 7, 6, 7, 13};  // the third column is the sum of the others
  auto matrix = [&](int row, int column) -> double& { return entries[3 * row + column]; };
  REQUIRE(factorLdl(matrix, 3, std::array{1e-12, 1e-12, 1e-12}) == 2);
  std::array<double, 2> b{8, 12};
  solveLdl(matrix, 2, b);
  CHECK(b == std::array<double, 2>{1, 2});
}
