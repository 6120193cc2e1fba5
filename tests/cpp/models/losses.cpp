#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "models/metric/metric_loss.hpp"
#include "models/ridge/ridge_loss.hpp"
#include "models/support.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/numbers.hpp"

using namespace kernreg;
using namespace kernreg::models;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

double plainMetricLoss(const Dataset& data, std::size_t count, const Table& map) {
  double loss = 0;
  double total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    double mass = 0;
    double sum = 0;
    for (std::size_t j = 0; j < data.size(); ++j) {
      double distance = 0;
      for (std::size_t row = 0; row < map.rows(); ++row) {
        double offset = 0;
        for (int k = 0; k < map.columns(); ++k) offset += map(row, k) * (data.x(i, k) - data.x(j, k));
        distance += square(offset);
      }
      const double weight = i == j ? 0 : data.weights[j] * std::exp(-distance);
      mass += weight;
      sum += weight * data.y[j];
    }
    loss += data.weights[i] * square(sum / mass - data.y[i]);
    total += data.weights[i];
  }
  return loss / total;
}

}  // namespace

TEST_CASE("the metric's loss is the plain one, and its gradient matches finite differences") {
  const Dataset data = simulate(101);
  const Metric metric = GENERATE(Metric{{2, -0.7, 0.2}}, Metric{{2, 0.3, -1, 0.5, 1, 0.1}, 2},
                                 Metric{{2, 0.3, -1, 0.5, 1, 0.1, 0, 0.4, 3}, 3});
  const std::size_t count = GENERATE(101, 70);
  std::vector<double> gradient(metric.entries.size());
  CHECK_THAT(leaveOneOutLoss(data, count, metric, gradient),
             WithinRel(plainMetricLoss(data, count, metric.matrix()), 1e-12));

  const auto loss = [&](const std::vector<double>& entries) {
    return leaveOneOutLoss(data, count, {entries, metric.rank});
  };
  for (std::size_t k = 0; k < gradient.size(); ++k) {
    CHECK_THAT(gradient[k], WithinAbs(centralDifference(loss, metric.entries, k), 1e-8));
  }
}

TEST_CASE("the ridge loss's gradient matches finite differences") {
  using enum RidgeKernelKind;
  RidgeKernel kernel =
      GENERATE(RidgeKernel{rbf}, RidgeKernel{laplacian}, RidgeKernel{matern, 0.5}, RidgeKernel{matern, 1.5},
               RidgeKernel{matern, 2.5}, RidgeKernel{polynomial}, RidgeKernel{linear});
  // More rows than one panel of the inverse.
  RidgeRows rows{simulate(55), {}};
  rows.linear = GENERATE(false, true) ? asColumn(Column(55, 0.1)) : Table(55, 0);
  if (GENERATE(false, true)) {
    rows.data.clusters = Column(55);
    for (int row = 0; row < 55; ++row) rows.data.clusters[row] = std::floor(std::sqrt(row));
  }
  std::vector<double> gradient(4);
  const auto lossAt = [&](const std::vector<double>& logs, std::span<double> slopes) {
    kernel.gammas = {std::exp(logs[0]), std::exp(logs[1]), std::exp(logs[2])};
    return ridgeLoss(rows, kernel, std::exp(logs[3]), slopes);
  };

  const std::vector<double> at{-0.5, -1.5, -3, -1};
  lossAt(at, gradient);
  for (std::size_t k = 0; k < gradient.size(); ++k) {
    const double expected =
        centralDifference([&](const std::vector<double>& logs) { return lossAt(logs, {}); }, at, k);
    CHECK_THAT(gradient[k], WithinAbs(expected, 1e-6));
  }
}
