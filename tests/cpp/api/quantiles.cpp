// Quantile curves, through the public headers.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

TEST_CASE("each quantile curve has its share of the rows below it") {
  const OwnedRows rows = makeRows(GENERATE("even", "tied"), 2000);
  for (const auto& [level, curve] : quantiles(rows, {0.9, 0.05, 0.5}, {.at = AtData()})) {
    double below = 0;
    for (std::size_t i = 0; i < curve.y.size(); ++i) below += rows.y[i] < curve.y[i] ? 1 : 0;
    CHECK(std::abs(below / 2000 - level) < 0.025);
  }
}

TEST_CASE("a Smoother gives the same quantile curves, on any number of rows") {
  const OwnedRows rows = makeRows(GENERATE("even", "tied"), GENERATE(1, 2, 3, 50, 700));
  Smoother smoother(rows);
  for (const Options& options : {Options{}, Options{.adjust = 0.5}, Options{.bandwidth = 0.003}}) {
    const auto curves = smoother.quantiles({0.1, 0.99}, options);
    CHECK(curves.at(0.99).y == quantiles(rows, {0.1, 0.99}, options).at(0.99).y);
  }
}

TEST_CASE("quantiles refuses a bad level, and options that it does not take") {
  const OwnedRows rows = makeRows("even", 50);
  CHECK_THROWS_AS(quantiles(rows, {1.0}), Error);
  CHECK_THROWS_AS(quantiles(rows, {0.5}, {.degree = 2}), Error);
}
