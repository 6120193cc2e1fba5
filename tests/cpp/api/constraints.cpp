// Periodic and monotone curves, and densities within bounds, through the public headers.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

TEST_CASE("a periodic curve and its band close up, on any number of rows") {
  const OwnedRows rows = makeRows(GENERATE("even", "tied"), GENERATE(20, 700));
  Options options = GENERATE(Options{}, Options{.degree = 1}, Options{.span = 0.5, .robust = 2});
  options.period = GENERATE(0.37, 5.0);
  options.interval = IntervalOptions{.kind = IntervalOptions::Kind::simultaneous};
  const Curve curve = smooth(rows, options);
  CHECK(std::abs(curve.y.front() - curve.y.back()) < 1e-9);
  CHECK(std::abs(curve.upper.front() - curve.upper.back()) < 1e-9);
}

TEST_CASE("a monotone curve never turns back, on any number of rows") {
  const OwnedRows rows = makeRows(GENERATE("even", "tied"), GENERATE(1, 2, 3, 50, 700));
  Options options = GENERATE(Options{}, Options{.degree = 1});
  options.monotone = Direction::decreasing;
  const std::vector<double> y = smooth(rows, options).y;
  CHECK(std::ranges::adjacent_find(y, [](double a, double b) { return !(b <= a + 1e-12); }) == y.end());
}

TEST_CASE("even rows have a level density up to their bounds, and round a circle") {
  std::vector<double> x(1000);
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = (static_cast<double>(i) + 0.5) / 1000;
  const Options options = GENERATE(Options{.bounds = Bounds{0, 1}}, Options{.period = 1});
  const Extent heights = extentOf(density(x, options).y);
  CHECK(heights.min > 0.999);
  CHECK(heights.max < 1.001);
}
