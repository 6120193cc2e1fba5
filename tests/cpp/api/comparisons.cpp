// Breaks and differences, through the public headers.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

TEST_CASE("a jump is found and measured") {
  OwnedRows rows = makeRows("even", GENERATE(100, 3000));
  for (std::size_t row = 0; row < rows.x.size(); ++row) rows.y[row] += rows.x[row] >= 0.4 ? 10 : 0;
  const std::array breaks{0.4};
  for (const Options& options : {Options{.breaks = Values(breaks)}, Options{.breaks = "auto"}}) {
    const std::vector<Jump> jumps = smooth(rows, options).jumps.value_or(std::vector<Jump>());
    REQUIRE(jumps.size() == 1);
    CHECK(std::abs(jumps[0].x - 0.4) < 0.01);
    CHECK(std::abs(jumps[0].size - 10) < 1);
    CHECK(jumps[0].lower < jumps[0].upper);
  }
}

TEST_CASE("two groups a constant apart differ by it") {
  OwnedRows rows = makeRows("even", 400);
  std::vector<double> by(rows.x.size());
  std::vector<double> subject(rows.x.size());
  for (std::size_t row = 0; row < by.size(); ++row) {
    by[row] = row % 2 == 0 ? 7 : 3;
    subject[row] = static_cast<double>(row % 15);
    rows.y[row] += row % 2 == 0 ? 2 : 0;
  }
  Rows columns = rows;
  if (GENERATE(false, true)) columns.cluster = subject;

  const Curve curve = difference(columns, by, {7, 3}, {.points = 5});
  CHECK(std::abs(curve.y[2] - 2) < 0.3);
  CHECK(curve.lower[2] > 0);
  CHECK(curve.pValue.value_or(1) < 1e-6);
  CHECK_THROWS_AS(difference(columns, by, {7, 7}), Error);
  CHECK_THROWS_AS(difference(columns, by, {7, 4}), Error);
}
