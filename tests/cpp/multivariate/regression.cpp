#include "multivariate/regression/regression.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "multivariate/bandwidth/criterion.hpp"
#include "multivariate/coreset/coreset.hpp"
#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::multivariate;

namespace {

// Uniform columns, then `levels` columns of 0, 1 and 2.
Dataset makeData(std::size_t size, int continuous, int levels = 0, std::uint64_t seed = 1) {
  Random random(seed);
  const int columns = continuous + levels;
  Dataset data{std::vector<std::string>(columns, "x"), Table(size, columns), Column(size), Column(size)};
  for (std::size_t row = 0; row < size; ++row) {
    for (int j = 0; j < columns; ++j) data.x(row, j) = j < continuous ? random.uniform() : random.below(3);
    data.y[row] = std::sin(6 * data.x(row, 0)) + data.x(row, columns - 1) + 0.2 * random.normal();
    data.weights[row] = 1 + random.below(3);
  }
  return data;
}

double largestDifference(Values a, Values b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::isnan(a[i]) != std::isnan(b[i])) return infinity;
    if (!std::isnan(a[i])) largest = std::max(largest, std::abs(a[i] - b[i]));
  }
  return largest;
}

}  // namespace

TEST_CASE("the criteria's gradients match finite differences") {
  const Score score = GENERATE(Score::crossValidation, Score::aicc);
  const int degree = GENERATE(0, 1, 2);
  const char* kernel = GENERATE("gaussian", "triweight", "cosine");
  const bool spherical = GENERATE(false, true);
  const double inverseBandwidth = kernelNamed(kernel).isCompact() ? 1.5 : 5;
  const Window window{&kernelNamed(kernel), spherical, {inverseBandwidth, 0.8 * inverseBandwidth, 2, 1}};
  FitCriterion criterion({makeData(71, 2, 2), 2, {infinity, infinity, 1, infinity}, spherical}, window,
                         degree, score);

  std::vector<double> gradient(4);
  const double value = criterion(window, gradient);
  REQUIRE(std::isfinite(value));
  for (int j = 0; j < 4; ++j) {
    constexpr double step = 1e-6;
    const auto moved = [&](double by) {
      Window other = window;
      other.inverseBandwidth[j] *= std::exp(by);
      return criterion(other);
    };
    CHECK(std::abs(gradient[j] - (moved(step) - moved(-step)) / (2 * step)) < 1e-6 * value);
  }
}

TEST_CASE("a lattice answers everywhere among even rows, and as the rows do") {
  const int dimension = GENERATE(1, 2, 3);
  const int degree = GENERATE(0, 1, 2);
  const Sample sample{makeData(dimension == 3 ? 20'001 : 5001, dimension), dimension,
                      std::vector(dimension, infinity)};
  const Smoothing smoothing{{&kernelNamed("gaussian"), false, std::vector(dimension, 3.0)}, degree};
  const std::vector extents(dimension, Extent{0, 1});

  Table locations = makeData(900, dimension, 0, 2).x;
  std::optional<GridShape> shape;
  if (dimension == 3) {
    shape = GridShape{2, 0, 30};
    for (std::size_t k = 0; k < locations.rows(); ++k) {
      const std::size_t line = k / 30;
      locations(k, 2) = static_cast<double>(k % 30) / 29;
      locations(k, 0) = static_cast<double>(line) / 29;
      locations(k, 1) = 0.4;
    }
  }

  const RowTree tree(sample, smoothing.window, false);
  LocalEstimator plain(sample, tree, smoothing);
  std::size_t answered = 0;
  const Buffer<bool> pending(locations.rows(), true);
  fitByLattice(sample, extents, smoothing, locations, pending, shape, Resolution::usual,
               [&](const LatticeAnswer& found) {
                 if (answered++ % 100 != 0) return;
                 REQUIRE(plain.fitAt(locations.row(found.location)));
                 CHECK(std::abs(found.equations.coefficients()[0] - plain.finish()) < 1e-11);
               });
  CHECK(answered == locations.rows());
}

TEST_CASE("the tree changes no answer, whatever the options") {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    const int continuous = 1 + static_cast<int>(random.below(3));
    const int levels = static_cast<int>(random.below(2));
    const std::size_t size = 150 + random.below(300);
    RegressionOptions options{
        .degree = static_cast<int>(random.below(2)),
        .kernel = &namedKernels()[random.below(2) * random.below(8)],
        .spherical = random.below(2) == 0,
        .types = std::vector(continuous, ColumnType::continuous),
        .bandwidths = std::vector<std::optional<double>>(continuous + levels, 0.05 + 0.4 * random.uniform()),
        .frequencyWeights = random.below(2) == 0,
    };
    options.types.resize(continuous + levels, ColumnType::ordered);
    if (random.below(2) == 0) options.span = 0.05 + random.uniform();

    const Table locations = makeData(9, continuous, levels, 3).x;
    const Column pruned = Regression(makeData(size, continuous, levels), options).predict(locations);
    options.algorithm = Algorithm::direct;
    const Column plain = Regression(makeData(size, continuous, levels), options).predict(locations);
    INFO("trial " << trial);
    CHECK(largestDifference(pruned, plain) < 1e-10);
  }
}

TEST_CASE("binning and coresets keep the weighted mean") {
  const std::size_t size = GENERATE(1, 2, 129, 1001);
  const int dimension = GENERATE(1, 2, 3);
  const RegressionOptions flat{.degree = 0, .bandwidths = std::vector<std::optional<double>>(dimension, 1e9)};
  const Table locations = makeData(1, dimension).x;
  const double mean = Regression(makeData(size, dimension), flat).predict(locations)[0];

  RegressionOptions binned = flat;
  binned.algorithm = Algorithm::binned;
  CHECK(std::abs(Regression(makeData(size, dimension), binned).predict(locations)[0] - mean) < 1e-12);

  Coreset set = makeCoreset(makeData(size, dimension), {std::vector(dimension, ColumnType::continuous),
                                                        std::vector<std::optional<double>>(dimension)});
  CHECK(std::abs(Regression(std::move(set.rows), flat).predict(locations)[0] - mean) < 1e-12);
}
