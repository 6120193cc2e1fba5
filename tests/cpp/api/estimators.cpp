// What every estimator promises, through the public headers.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>

#include "sums/reference.hpp"

using namespace kernreg;
using namespace kernreg::testing;

namespace {

// NaN if either has one.
double greatestDifference(Values a, Values b) {
  Column differences(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) differences[i] = std::abs(a[i] - b[i]);
  return extentOf(differences).max;
}

}  // namespace

TEST_CASE("every estimator returns a constant for a constant, on any number of rows") {
  const int n = GENERATE(1, 2, 3, 50, 700);
  OwnedRows rows = makeRows(GENERATE("even", "tied"), n);
  std::ranges::fill(rows.y, 0.25);
  Smoother smoother(rows);

  std::vector<Options> variants{
      {}, {.estimator = "lowess", .span = 0.5, .delta = 0.01}, {.estimator = "spline"}};
  for (const char* kernel : {"gaussian", "epanechnikov"}) {
    variants.push_back({.estimator = "priestley-chao", .kernel = kernel, .bandwidth = 0.2});
    variants.push_back({.estimator = "gasser-muller", .kernel = kernel, .bandwidth = 0.2});
    variants.push_back({.kernel = kernel, .bandwidth = 0.2, .family = Family::binomial});
    variants.push_back({.kernel = kernel, .bandwidth = 0.2, .family = Family::poisson});
    variants.push_back({.kernel = kernel, .bandwidth = 0.2, .algorithm = Algorithm::binned});
    variants.push_back({.kernel = kernel, .bandwidth = 0.2, .robust = 3});
  }
  for (Options& options : variants) {
    options.at = AtData();
    CAPTURE(n, &options - variants.data());
    CHECK(greatestDifference(smoother.smooth(options).y, rows.y) < 1e-10);
  }
}

TEST_CASE("influence reproduces the estimate") {
  const OwnedRows rows = makeRows("tied", 300);
  Smoother smoother(rows);

  std::vector<Options> variants{{.estimator = "spline", .df = 7}, {.estimator = "loess"}};
  for (const char* kernel : {"gaussian", "biweight"}) {
    for (const int derivative : {0, 1, 2}) {
      variants.push_back({.kernel = kernel, .degree = 2, .bandwidth = 0.15, .derivative = derivative});
      for (const Boundary boundary : {Boundary::correct, Boundary::none}) {
        variants.push_back({.estimator = "gasser-muller",
                            .kernel = kernel,
                            .bandwidth = 0.15,
                            .derivative = derivative,
                            .boundary = boundary});
        if (derivative > 0) continue;
        variants.push_back(
            {.estimator = "priestley-chao", .kernel = kernel, .bandwidth = 0.15, .boundary = boundary});
      }
    }
  }
  for (const Options& options : variants) {
    for (const double x0 : {0.02, 0.5, 1.0}) {
      const std::vector<double> weights = smoother.influence(x0, options);
      Options atX0 = options;
      atX0.at = Values(&x0, 1);
      const double sum = std::inner_product(weights.begin(), weights.end(), rows.y.begin(), 0.0);
      CAPTURE(&options - variants.data(), x0);
      CHECK(std::abs(sum - smoother.smooth(atX0).y[0]) < 1e-9);
    }
  }
}

TEST_CASE("a density has unit mass") {
  const Curve curve = density(makeRows("clustered", 9000).x);
  const double mass = std::reduce(curve.y.begin(), curve.y.end()) * (curve.x[1] - curve.x[0]);
  CHECK(std::abs(mass - 1) < 1e-3);
}

TEST_CASE("a spline runs from the rows themselves to their least-squares line") {
  const OwnedRows rows = makeRows("even", 60);
  const auto fitted = [&](Options options) {
    options.at = AtData();
    return smooth(rows, options).y;
  };
  CHECK(greatestDifference(fitted({.estimator = "spline", .lambda = 0}), rows.y) < 1e-8);
  CHECK(greatestDifference(fitted({.estimator = "spline", .df = 2}), fitted({.bandwidth = 1e6})) < 1e-8);
}

TEST_CASE("a spline's cross-validation is that of refitting without each row") {
  const OwnedRows rows = makeRows("even", 40);
  const Options options{.estimator = "spline", .lambda = 1e-4};
  double press = 0;
  for (std::size_t row = 0; row < rows.x.size(); ++row) {
    OwnedRows others = rows;
    others.y[row] = notANumber;
    Options atRow = options;
    atRow.at = Values(&rows.x[row], 1);
    press += square(rows.y[row] - smooth(others, atRow).y[0]);
  }
  const Diagnostics found = Smoother(rows).diagnose(options);
  CHECK(std::abs(found.cv / (press / 40) - 1) < 1e-8);
  CHECK(std::abs(found.df - smooth(rows, options).df.value_or(0)) < 1e-9);
}

TEST_CASE("one Smoother serves every selector and interval in turn, as a fresh call would") {
  OwnedRows rows = makeRows("tied", 120);
  rows.y[7] += 9;
  Smoother smoother(rows);
  const std::array selectors{"auto", "rule-of-thumb", "plugin",    "cv",       "gcv",
                             "aicc", "oscv",          "bagged-cv", "bootstrap"};
  const std::array estimators{"local-polynomial", "priestley-chao", "gasser-muller"};

  for (int turn = 0; turn < 18; ++turn) {
    Options options{.estimator = estimators[turn / 2 % 3], .bandwidth = selectors[turn % 9]};
    if (turn / 2 % 3 == 0) {
      options.robust = turn % 2;
    } else {
      options.boundary = turn % 2 == 0 ? Boundary::correct : Boundary::none;
    }
    CAPTURE(turn);
    CHECK(smoother.diagnose(options).df > 1);

    options.points = 11;
    options.interval = {.kind = IntervalOptions::Kind(turn % 3), .method = IntervalOptions::Method(turn / 9)};
    const Curve kept = smoother.smooth(options);
    const Curve fresh = smooth(rows, options);
    CHECK(kept.lower[5] < kept.upper[5]);
    CHECK(kept.y[5] == fresh.y[5]);
    CHECK(kept.lower[5] == fresh.lower[5]);
    CHECK(kept.upper[5] == fresh.upper[5]);
  }
}

TEST_CASE("merged summaries give the curve of all their rows") {
  OwnedRows rows = makeRows("even", 4000);
  rows.y[3] = notANumber;
  Summary first(0.002);
  Summary second(0.002);
  first.add(Values(rows.x).first(1500), Values(rows.y).first(1500));
  second.add(Values(rows.x).subspan(1500), Values(rows.y).subspan(1500));
  first.merge(second);

  const Curve curve = first.smooth({.bandwidth = 0.03});
  CHECK(greatestDifference(curve.y, smooth(rows, {.bandwidth = 0.03}).y) < 1e-9);
  CHECK(curve.n == 3999);
  CHECK(curve.dropped == 1);
  CHECK(greatestDifference(first.smooth({.interval = IntervalOptions()}).y, smooth(rows).y) < 0.02);
  CHECK_THROWS_AS(first.merge(Summary(0.003)), Error);
}
