// Seasons and effects on awkward rows, under the sanitizers.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

TEST_CASE("the parts of a decomposition add up to y") {
  OwnedRows rows = makeRows(GENERATE("even", "random", "skewed", "tied", "clustered"), GENERATE(30, 2000));
  const double range = extentOf(rows.x).length();
  const Decomposition parts = decompose(rows, {.season = std::vector{range / 7.3, range / 2.5}});
  REQUIRE(parts.seasons.size() == 2);
  for (std::size_t row = 0; row < rows.y.size(); ++row) {
    const double sum =
        parts.trend[row] + parts.seasons[0][row] + parts.seasons[1][row] + parts.remainder[row];
    REQUIRE(std::abs(sum - rows.y[row]) < 1e-9);
  }
}

TEST_CASE("labels that differ only by a constant give it as their effects") {
  OwnedRows owned = makeRows(GENERATE("even", "random", "tied"), GENERATE(40, 2000));
  std::vector<double> labels(owned.x.size());
  for (std::size_t row = 0; row < labels.size(); ++row) {
    labels[row] = row % 2 == 0 ? -7 : 7;
    owned.y[row] = owned.x[row] + labels[row];
  }
  Rows rows = owned;
  rows.effects = labels;
  const Curve curve = smooth(rows, {.interval = IntervalOptions()});
  REQUIRE(curve.effects.size() == 2);
  for (const Effect& effect : curve.effects) CHECK(std::abs(effect.effect - effect.label) < 1e-3);
}
