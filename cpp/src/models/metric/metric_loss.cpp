#include "models/metric/metric_loss.hpp"

#include <cmath>
#include <numeric>

#include "models/shared/preparation.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/simd.hpp"

namespace kernreg::models {
namespace {

// A weight this far below the maximum, in logarithms, is 0. Kept, it would breed slow subnormal products.
constexpr double negligible = -60;
// The exponent of a row that counts only if no other does.
constexpr double lastResort = -1e300;

// Turns exponents into weights that sum to 1. They are taken from the maximum, so they cannot all underflow.
void softmax(std::span<double> values) {
  const std::size_t paired = values.size() / 2 * 2;
  Double2 maxima = splat(values.back());
  for (std::size_t j = 0; j < paired; j += 2) maxima = laneMax(maxima, load2(&values[j]));
  const double top = std::max(maxima[0], maxima[1]);

  const auto weigh = [top](Double2 exponent) {
    const Double2 below = exponent - top;
    return below < negligible ? Double2{} : exponential(laneMax(below, splat(negligible)));
  };
  Double2 totals{};
  for (std::size_t j = 0; j < paired; j += 2) {
    const Double2 weights = weigh(load2(&values[j]));
    store2(&values[j], weights);
    totals += weights;
  }
  if (paired < values.size()) totals[0] += values.back() = weigh(splat(values.back()))[0];
  const double perTotal = 1 / laneSum(totals);
  for (double& value : values) value *= perTotal;
}

// ∂L/∂A = 4 A M, where M = Σ Wᵢⱼ xᵢⱼ xᵢⱼᵀ is the symmetric part of Xᵀ C.
void writeGradient(const Table& x, const Table& contrasts, const Metric& metric, std::span<double> gradient) {
  if (metric.isDiagonal()) {
    for (int k = 0; k < x.columns(); ++k)
      gradient[k] = 4 * metric.entries[k] * dot(x.column(k), contrasts.column(k));
    return;
  }
  const Table first = crossProduct(x, metric.map(contrasts));
  const Table second = crossProduct(contrasts, metric.map(x));
  for (std::size_t k = 0; k < gradient.size(); ++k) gradient[k] = 2 * (first.data()[k] + second.data()[k]);
}

}  // namespace

Metric Metric::fromMatrix(const Table& matrix) {
  const Table byRow = transposed(matrix);
  return {{byRow.data(), byRow.data() + matrix.rows() * matrix.columns()}, static_cast<int>(matrix.rows())};
}

Table Metric::matrix() const {
  const int rows = rank.value_or(static_cast<int>(entries.size()));
  const int columns = isDiagonal() ? rows : static_cast<int>(entries.size()) / rows;
  Table result(rows, columns, 0);
  for (int k = 0; k < std::ssize(entries); ++k)
    result(isDiagonal() ? k : k / columns, k % columns) = entries[k];
  return result;
}

Table Metric::map(const Table& x) const {
  if (!isDiagonal()) return product(x, transposed(matrix()));
  Table z(x.rows(), x.columns(), 0);
  for (int k = 0; k < x.columns(); ++k) addMultiple(z.column(k), entries[k], x.column(k));
  return z;
}

MappedRows::MappedRows(Table z, Values weights) : z_(std::move(z)), offsets_(z_.rows()) {
  for (std::size_t j = 0; j < z_.rows(); ++j) offsets_[j] = std::log(weights[j]);
  for (int k = 0; k < z_.columns(); ++k) {
    for (std::size_t j = 0; j < z_.rows(); ++j) offsets_[j] -= square(z_(j, k));
  }
}

std::size_t MappedRows::blockRows() const {
  return std::clamp<std::size_t>(100'000 / z_.rows(), 8, 64);
}

// −|z − z₀|² = 2 z·z₀ − |z|² − |z₀|², and the last term is common to all rows.
Table MappedRows::smootherWeights(const Table& locations, std::optional<std::size_t> firstOwn,
                                  Values clusters) const {
  Table result = product(z_, transposed(locations));
  for (int i = 0; i < result.columns(); ++i) {
    const std::span<double> exponents = result.column(i);
    for (std::size_t j = 0; j < exponents.size(); ++j) exponents[j] = 2 * exponents[j] + offsets_[j];
    for (std::size_t j = 0; firstOwn && j < clusters.size(); ++j) {
      if (clusters[j] == clusters[*firstOwn + i]) exponents[j] = lastResort;
    }
    if (firstOwn) exponents[*firstOwn + i] = -infinity;
    softmax(exponents);
  }
  return result;
}

// With Wᵢⱼ = wᵢ Pᵢⱼ (ŷᵢ − yᵢ)(ŷᵢ − yⱼ), whose rows sum to 0, the contrasts are C = diag(column sums of W) X −
// 2 W X.
double leaveOneOutLoss(const Dataset& data, std::size_t count, const Metric& metric,
                       std::span<double> gradient) {
  const MappedRows rows(metric.map(data.x), data.weights);
  const double total = std::accumulate(data.weights.begin(), data.weights.begin() + count, 0.0);
  Table contrasts(data.size(), data.x.columns(), 0);
  Column columnSums(data.size(), 0.0);
  double loss = 0;

  for (std::size_t first = 0; first < count; first += rows.blockRows()) {
    Table weights = rows.smootherWeights(
        sliceRows(rows.z(), first, std::min(first + rows.blockRows(), count)), first, data.clusters);
    for (int i = 0; i < weights.columns(); ++i) {
      const std::span<double> column = weights.column(i);
      const double estimate = dot(column, data.y);
      const double error = estimate - data.y[first + i];
      const double weightedError = data.weights[first + i] / total * error;
      loss += weightedError * error;
      if (gradient.empty()) continue;
      for (std::size_t j = 0; j < column.size(); ++j) column[j] *= weightedError * (estimate - data.y[j]);
      addMultiple(columnSums, 1, column);
    }
    if (gradient.empty()) continue;
    const Table weightedX = crossProduct(weights, data.x);
    for (int k = 0; k < contrasts.columns(); ++k)
      addMultiple(contrasts.column(k).subspan(first, weightedX.rows()), -2, weightedX.column(k));
  }
  if (gradient.empty()) return loss;

  for (int k = 0; k < contrasts.columns(); ++k) {
    for (std::size_t j = 0; j < data.size(); ++j) contrasts(j, k) += columnSums[j] * data.x(j, k);
  }
  writeGradient(data.x, contrasts, metric, gradient);
  return loss;
}

}  // namespace kernreg::models
