#include "models/shared/least_squares.hpp"

#include <cmath>

#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/ldl.hpp"

namespace kernreg::models {

LeastSquares::LeastSquares(Table crossProducts, Values sizes) : factor_(std::move(crossProducts)) {
  const int size = factor_.columns() - 1;
  Column minPivots(size);
  for (int j = 0; j < size; ++j) minPivots[j] = rankTolerance * (sizes.empty() ? factor_(j, j) : sizes[j]);
  rank_ = factorLdl(factor_, size, minPivots);

  const Values withY = factor_.column(size).first(size);
  coefficients_ = solve(withY);
  residualSquares_ = std::max(0.0, factor_(size, size) - dot(coefficients_, withY));
}

LeastSquares::LeastSquares(const Table& x, Values y, Values weights, Values sizes)
    : LeastSquares(weightedCrossProducts(withColumn(x, y), weights), sizes) {}

Column LeastSquares::solve(Values b) const {
  Column solution(b);
  solveLdl(factor_, rank_, solution);
  std::fill(solution.begin() + rank_, solution.end(), 0.0);
  return solution;
}

Column LeastSquares::standardErrors(double variance) const {
  Column errors(coefficients_.size());
  for (std::size_t j = 0; j < errors.size(); ++j) {
    Column unit(errors.size(), 0.0);
    unit[j] = 1;
    errors[j] = std::sqrt(variance * solve(unit)[j]);
  }
  return errors;
}

Table weightedCrossProducts(const Table& x, Values weights) {
  Table weighted = x.copy();
  for (int j = 0; j < x.columns(); ++j) {
    for (std::size_t i = 0; i < x.rows(); ++i) weighted(i, j) *= weights[i];
  }
  return crossProduct(x, weighted);
}

Table sideBySide(const Table& a, const Table& b) {
  Table result(b.rows(), a.columns() + b.columns());
  double* next = std::copy_n(a.data(), a.rows() * a.columns(), result.data());
  std::copy_n(b.data(), b.rows() * b.columns(), next);
  return result;
}

Table withColumn(const Table& x, Values y) {
  return sideBySide(x, asColumn(y));
}

}  // namespace kernreg::models
