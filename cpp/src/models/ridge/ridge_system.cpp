#include "models/ridge/ridge_system.hpp"

#include <cmath>

#include "models/shared/least_squares.hpp"
#include "models/shared/preparation.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/ldl.hpp"
#include "numerics/numbers.hpp"
#include "numerics/progress.hpp"

namespace kernreg::models {
namespace {

constexpr std::size_t blockRows = 512;

}  // namespace

RidgeSystem::RidgeSystem(const RidgeRows& rows, const RidgeKernel& kernel, double alpha,
                         const std::optional<Table>& landmarks)
    : alpha_(alpha) {
  if (landmarks) {
    chooseCentres(*landmarks, kernel);
    factorByLandmarks(rows, kernel);
  } else {
    factorExactly(rows, kernel);
  }
}

void RidgeSystem::factor() {
  if (!factorCholesky(factor_)) {
    failOption("alpha", {"alpha is too small beside the kernel's values for the system to be "
                         "solved. Raise it, or lower gamma."});
  }
  solveLower(factor_, whitened_);
}

void RidgeSystem::factorExactly(const RidgeRows& rows, const RidgeKernel& kernel) {
  centres_ = rows.data.x.copy();
  factor_ = kernel.among(centres_);
  for (int i = 0; i < factor_.columns(); ++i) factor_(i, i) += alpha_ / rows.data.weights[i];
  whitened_ = withColumn(rows.linear, rows.data.y);
  reportProgress(0.1);
  factor();
  crossProducts_ = crossProduct(whitened_, whitened_);
}

// Cholesky's method, pivoting on the landmark that those before it explain least. It stops once the rest
// are explained, so copies do no harm, and a smooth kernel needs few centres.
void RidgeSystem::chooseCentres(const Table& landmarks, const RidgeKernel& kernel) {
  const auto size = static_cast<std::uint32_t>(landmarks.rows());
  Column unexplained = kernel.diagonal(landmarks);
  const double minPivot = rankTolerance * std::ranges::max(unexplained);
  Table features(size, static_cast<int>(size), 0);  // a column for each landmark
  std::vector<std::uint32_t> chosen;
  while (chosen.size() < size) {
    const auto pivot =
        static_cast<std::uint32_t>(std::ranges::max_element(unexplained) - unexplained.begin());
    if (!(unexplained[pivot] > minPivot)) break;
    const std::size_t step = chosen.size();
    const Table k = kernel.between(landmarks, landmarks.take(std::array{pivot}));
    const double root = features(step, pivot) = std::sqrt(unexplained[pivot]);
    unexplained[pivot] = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
      if (unexplained[i] == 0) continue;
      features(step, i) =
          (k(i, 0) - dot(features.column(i).first(step), features.column(pivot).first(step))) / root;
      unexplained[i] -= square(features(step, i));
    }
    chosen.push_back(pivot);
  }
  centres_ = landmarks.take(chosen);
  landmarkFactor_ = std::make_unique<Table>(transposed(sliceRows(features, 0, chosen.size())).take(chosen));
}

void RidgeSystem::factorByLandmarks(const RidgeRows& rows, const RidgeKernel& kernel) {
  const Dataset& data = rows.data;
  const int size = static_cast<int>(centres_.rows());
  const Table targets = withColumn(rows.linear, data.y);
  factor_ = Table(size, size, 0);
  whitened_ = Table(size, targets.columns(), 0);
  for (std::size_t first = 0; first < data.size(); first += blockRows) {
    reportProgress(static_cast<double>(first) / static_cast<double>(data.size()));
    Table features = kernel.between(centres_, sliceRows(data.x, first, first + blockRows));
    Table block = sliceRows(targets, first, first + blockRows);
    solveLower(*landmarkFactor_, features);
    for (int i = 0; i < features.columns(); ++i) {
      const double root = std::sqrt(data.weights[first + i]);
      for (double& feature : features.column(i)) feature *= root;
      for (int j = 0; j < block.columns(); ++j) block(i, j) *= root;
    }
    addOuterProducts(factor_, features);
    const Table sums = product(features, block);
    for (int j = 0; j < sums.columns(); ++j) addMultiple(whitened_.column(j), 1, sums.column(j));
  }
  for (int i = 0; i < size; ++i) factor_(i, i) += alpha_;
  factor();

  // By Woodbury's identity, G = (W − W Φ (M Mᵀ)⁻¹ Φᵀ W)/α.
  crossProducts_ = weightedCrossProducts(targets, data.weights);
  const Table explained = crossProduct(whitened_, whitened_);
  for (int j = 0; j < explained.columns(); ++j) {
    for (int i = 0; i < explained.columns(); ++i)
      crossProducts_(i, j) = (crossProducts_(i, j) - explained(i, j)) / alpha_;
  }
}

Column RidgeSystem::coefficients(Values slopes) const {
  Table result = asColumn(whitened_.column(whitened_.columns() - 1));
  for (int j = 0; j < std::ssize(slopes); ++j) addMultiple(result.column(0), -slopes[j], whitened_.column(j));
  solveUpper(factor_, result);
  if (landmarkFactor_) solveUpper(*landmarkFactor_, result);
  return Column(Values(result.column(0)));
}

RidgeSystem::Projection RidgeSystem::project(Table k) const {
  Column explained(k.columns(), 0.0);
  const auto addSquares = [&](double factor) {
    for (int i = 0; i < k.columns(); ++i) explained[i] += factor * dot(k.column(i), k.column(i));
  };
  if (landmarkFactor_) {
    solveLower(*landmarkFactor_, k);
    addSquares(1);
  }
  solveLower(factor_, k);
  addSquares(landmarkFactor_ ? -alpha_ : 1);
  return {std::move(explained), crossProduct(whitened_, k)};
}

}  // namespace kernreg::models
