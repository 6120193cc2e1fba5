#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "numerics/error.hpp"
#include "sums/fitting.hpp"
#include "sums/one_pass.hpp"
#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

namespace {

// Returns how many values it could compare.
int checkExact(const Curve& curve, const OwnedRows& rows) {
  int compared = 0;
  for (std::size_t i = 0; i < curve.x.size(); i += curve.x.size() / 5) {
    const double h = curve.bandwidths.empty() ? curve.bandwidth : curve.bandwidths[i];
    const double expected = referenceFit(rows, kernelNamed(curve.kernel), curve.degree, curve.x[i], h);
    const auto isNear = [&](double x) { return std::abs(x - curve.x[i]) <= 2 * h; };
    if (std::isnan(expected) || std::ranges::none_of(rows.x, isNear)) continue;
    CAPTURE(curve.x[i]);
    CHECK(std::abs(curve.y[i] - expected) < 5e-10);
    ++compared;
  }
  return compared;
}

}  // namespace

TEST_CASE("one pass, the tree, the sweep and direct sums all give the textbook fit") {
  const std::string shape = GENERATE("even", "skewed", "tied", "clustered", "timestamps", "one far x");
  const OwnedRows rows = makeRows(shape, 6000);
  Smoother smoother(rows);
  int degree = 0;
  int compared = 0;
  for (const Kernel& kernel : namedKernels().first(8)) {
    Options options{
        .kernel = std::string(kernel.name), .degree = ++degree % 4, .bandwidth = 0.0731 * rows.unit};
    CAPTURE(shape, kernel.name, degree % 4);
    compared += checkExact(smoother.smooth(options), rows);

    Options onGrid = options;
    onGrid.points = 41;
    compared += checkExact(smooth(rows, onGrid), rows);
    onGrid.algorithm = Algorithm::direct;
    compared += checkExact(smoother.smooth(onGrid), rows);

    options.at = AtData();
    compared += checkExact(smoother.smooth(options), rows);
    options.span = 0.2;
    compared += checkExact(smoother.smooth(options), rows);
  }
  CHECK(compared > 100);
}

TEST_CASE("many unsorted rows are summed in one pass, even beside a far one") {
  const Sample sample = makeRows(GENERATE("even", "one far x"), 6000).sample();
  const std::array centres{0.25, 0.5};
  const std::array h{0.05};
  for (const char* name : {"gaussian", "tricube"}) {
    CHECK(OnePass::over(sample, LocalModel{kernelNamed(name)}.spec(), {centres, h}).has_value());
  }
}

TEST_CASE("a far cluster still tilts a cubic through a tight one") {
  OwnedRows rows = makeRows("even", 200);
  for (double& x : rows.x) x = x < 0.5 ? 2e-4 * x : 10.5 + x / 10;
  const std::array at{6e-5};
  const Curve curve = smooth(rows, {.degree = 2, .bandwidth = 1.0, .at = at});
  CHECK(std::abs(curve.y[0] - referenceFit(rows, kernelNamed("gaussian"), 2, 6e-5, 1)) < 5e-10);
}

TEST_CASE("bad rows are refused") {
  const auto sampleWith = [](double x, double weight) {
    return Sample(Column(2, x), Column(2, 1), Column(2, weight));
  };
  CHECK(sampleWith(1, 1).rows == 2);
  CHECK_THROWS_AS(sampleWith(infinity, 1), Error);
  CHECK_THROWS_AS(sampleWith(notANumber, 1), Error);
  CHECK_THROWS_AS(sampleWith(1, -1), Error);
  CHECK_THROWS_AS(sampleWith(1, 0), Error);
}
