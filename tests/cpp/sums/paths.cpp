#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "numerics/error.hpp"
#include "smoother/density_curve.hpp"
#include "smoother/smoother.hpp"
#include "sums/one_pass.hpp"
#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

namespace {

SmoothOptions textbook(const Kernel& kernel, int degree, double bandwidth) {
  SmoothOptions options;
  options.estimator = Estimator::localPolynomial;
  options.kernel = kernel;
  options.degree = degree;
  options.selector = Selector::given;
  options.bandwidth = bandwidth;
  return options;
}

Locations everyRow() {
  return {Targets::Kind::points, 401, {}};
}

// Returns how many values it could compare.
int checkExact(const Curve& curve, const Rows& rows, const SmoothOptions& options) {
  int compared = 0;
  for (std::size_t i = 0; i < curve.x.size(); i += curve.x.size() / 5) {
    const double h = curve.bandwidths.empty() ? curve.bandwidth : curve.bandwidths[i];
    const double expected = referenceFit(rows, options.kernel, options.degree, curve.x[i], h);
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
  const Rows rows = makeRows(shape, 6000);
  Smoother smoother(rows.sample());
  int degree = 0;
  int compared = 0;
  for (const Kernel& kernel : namedKernels().first(8)) {
    SmoothOptions options = textbook(kernel, ++degree % 4, 0.0731 * rows.unit);
    CAPTURE(shape, kernel.name, options.degree);
    const auto grid = [] { return Locations{Targets::Kind::grid, 41, {}}; };
    compared += checkExact(smooth(rows.sample(), options, grid()), rows, options);
    compared += checkExact(smoother.smooth(options), rows, options);
    compared += checkExact(smoother.smooth(options, everyRow()), rows, options);
    options.algorithm = Algorithm::direct;
    compared += checkExact(smoother.smooth(options, grid()), rows, options);
    options.algorithm = Algorithm::exact;
    options.span = 0.2;
    compared += checkExact(smoother.smooth(options, everyRow()), rows, options);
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
  Rows rows = makeRows("even", 200);
  for (double& x : rows.x) x = x < 0.5 ? 2e-4 * x : 10.5 + x / 10;
  const SmoothOptions options = textbook(kernelNamed("gaussian"), 2, 1);
  const Curve curve = smooth(rows.sample(), options, {Targets::Kind::given, 401, Column(1, 6e-5)});
  CHECK(std::abs(curve.y[0] - referenceFit(rows, options.kernel, 2, 6e-5, 1)) < 5e-10);
}

TEST_CASE("every estimator returns a constant for a constant, on any number of rows") {
  const int n = GENERATE(1, 2, 3, 50, 700);
  Rows rows = makeRows(GENERATE("even", "tied"), n);
  std::ranges::fill(rows.y, 0.25);
  Smoother smoother(rows.sample());
  for (const char* name : {"gaussian", "epanechnikov"}) {
    std::vector<SmoothOptions> variants(7, textbook(kernelNamed(name), 1, 0.2));
    variants[0].estimator = Estimator::priestleyChao;
    variants[1].estimator = Estimator::gasserMuller;
    variants[2].estimator = Estimator::lowess;
    variants[2].span = 0.5;
    variants[2].delta = 0.01;
    variants[3].family = Family::binomial;
    variants[4].family = Family::poisson;
    variants[5].algorithm = Algorithm::binned;
    variants[6].robust = 3;
    for (const SmoothOptions& options : variants) {
      const Extent fitted = extentOf(smoother.smooth(options, everyRow()).y);
      CAPTURE(n, name, &options - variants.data());
      CHECK(std::abs(fitted.min - 0.25) < 1e-10);
      CHECK(std::abs(fitted.max - 0.25) < 1e-10);
    }
  }
}

TEST_CASE("influence reproduces the estimate") {
  const Rows rows = makeRows("tied", 300);
  Smoother smoother(rows.sample());
  SmoothOptions options = textbook(kernelNamed(GENERATE("gaussian", "biweight")), 2, 0.15);
  options.estimator = GENERATE(Estimator::localPolynomial, Estimator::priestleyChao, Estimator::gasserMuller);
  options.derivative = options.estimator == Estimator::priestleyChao ? 0 : GENERATE(0, 1, 2);
  options.correctBoundary = GENERATE(true, false);
  for (const double x0 : {0.02, 0.5, 1.0}) {
    const Column weights = smoother.influence(x0, options);
    double sum = 0;
    for (std::size_t row = 0; row < rows.y.size(); ++row) sum += weights[row] * rows.y[row];
    CHECK(std::abs(sum - smoother.smooth(options, {Targets::Kind::given, 401, Column(1, x0)}).y[0]) < 1e-9);
  }
}

TEST_CASE("a density has unit mass") {
  const Curve curve = density(Column(Values(makeRows("clustered", 9000).x)), {}, WeightType::relative, {});
  double mass = 0;
  for (const double height : curve.y) mass += height * (curve.x[1] - curve.x[0]);
  CHECK(std::abs(mass - 1) < 1e-3);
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
