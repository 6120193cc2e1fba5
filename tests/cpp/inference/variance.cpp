#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "inference/standard_error.hpp"
#include "numerics/random.hpp"
#include "smoother/smoother.hpp"

using namespace kernreg;

TEST_CASE("A fit's variance is the sum of its squared weights, in gaps and beyond the ends too") {
  Random random(2);
  Column x(1500);
  Buffer<Mass> masses(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = (i + random.uniform()) / 2000 + (i > 700 ? 0.25 : 0);
    masses[i] = Mass(0.5 + random.uniform(), 0);
  }
  const Tree tree(x, std::move(masses));
  const Tree variances = tree.scaled([&](std::size_t i) { return 0.1 + x[i]; });
  Column centres(600);
  for (std::size_t i = 0; i < centres.size(); ++i) centres[i] = i / 500.0 - 0.1;

  for (const char* name : {"gaussian", "tricube", "uniform"}) {
    for (const auto [degree, derivative] : {std::array{0, 0}, {1, 0}, {2, 1}, {4, 0}}) {
      const LocalModel model{kernelNamed(name), degree};
      const double h = model.kernel.isCompact() ? 0.2 : 0.04;
      double worst = 0;
      forEachFitAndError(tree, variances, model, {centres, {&h, 1}}, derivative,
                         [&](std::size_t, const LocalFit& fit, double se) {
                           const Column weights =
                               unitWeights(fit, model.kernel, fit.equivalentKernel(derivative), x);
                           double plain = 0;
                           for (std::size_t i = 0; i < x.size(); ++i)
                             plain += square(weights[i]) * variances.masses()[i][0];
                           const double error = std::abs(square(se) / plain - 1);
                           if (!(error < worst)) worst = error;
                         });
      CAPTURE(name, degree);
      CHECK(worst < 1e-4);
    }
  }
}

TEST_CASE("One Smoother serves every selector and interval in turn") {
  Random random(3);
  Column x(120);
  Column y(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = random.below(80) / 80.0;
    y[i] = std::sin(6 * x[i]) + (i == 7 ? 9 : 0.2) * random.normal();
  }
  Smoother smoother(Sample(std::move(x), std::move(y)));
  for (int turn = 0; turn < 18; ++turn) {
    SmoothOptions options;
    options.selector = Selector(1 + turn % 9);
    options.estimator = Estimator(1 + turn / 2 % 3);
    options.correctBoundary = turn % 2 == 0;
    options.robust = options.estimator == Estimator::localPolynomial ? turn % 2 : 0;
    options.interval = {.kind = IntervalOptions::Kind(turn % 3), .method = IntervalOptions::Method(turn / 9)};
    const Curve curve = smoother.smooth(options, {Targets::Kind::grid, 11, {}});
    CAPTURE(turn);
    CHECK(curve.lower[5] < curve.upper[5]);
    CHECK(curve.lower[5] <= curve.y[5]);
    CHECK(curve.y[5] <= curve.upper[5]);
    CHECK(smoother.diagnose(options).df > 1);
  }
}
