#pragma once

#include "multivariate/data/table.hpp"

namespace kernreg::models {

// The least-squares fit of y on the columns of X, from the cross-products of [X y].
class LeastSquares {
 public:
  // A column is lost when the earlier ones leave less than a rounding error's share of its `sizes` entry,
  // which by default is its own sum of squares. It and all later columns then get the coefficient 0.
  explicit LeastSquares(Table crossProducts, Values sizes = {});
  LeastSquares(const Table& x, Values y, Values weights, Values sizes = {});

  // How many columns came before the first that was lost.
  int rank() const { return rank_; }
  const Column& coefficients() const { return coefficients_; }
  double residualSquares() const { return residualSquares_; }

  // (XᵀX)⁻¹ b
  Column solve(Values b) const;
  // The square roots of the diagonal of variance × (XᵀX)⁻¹.
  Column standardErrors(double variance) const;

 private:
  Table factor_;
  int rank_ = 0;
  Column coefficients_;
  double residualSquares_ = 0;
};

// Xᵀ W X
Table weightedCrossProducts(const Table& x, Values weights);

// [A B], and [X y]
Table sideBySide(const Table& a, const Table& b);
Table withColumn(const Table& x, Values y);

}  // namespace kernreg::models
