#pragma once

#include <vector>

#include "multivariate/data/table.hpp"

namespace kernreg::models {

enum class RidgeKernelKind { rbf, laplacian, matern, polynomial, linear };

// k(x, x′) = profile(s), where s = Σⱼ γⱼ term(xⱼ, x′ⱼ):
//
//   rbf         (x − x′)²   exp(−s)
//   laplacian   |x − x′|    exp(−s)
//   matern      (x − x′)²   Matérn's function of √s
//   polynomial  x x′        (s + coef0)^degree
//   linear      x x′        s
struct RidgeKernel {
  RidgeKernelKind kind = RidgeKernelKind::rbf;
  double nu = 1.5;  // ½, 1½ or 2½
  int degree = 3;
  double coef0 = 1;
  std::vector<double> gammas = {};

  bool isStationary() const { return kind != RidgeKernelKind::polynomial && kind != RidgeKernelKind::linear; }

  // k between each row of `x` and each row of `others`, a column for each of the latter.
  Table between(const Table& x, const Table& others) const;
  // The lower triangle of k among the rows of `x`. If given, `slopes` receives that of dk/ds.
  Table among(const Table& x, Table* slopes = nullptr) const;
  // k(x, x) at each row.
  Column diagonal(const Table& x) const;
  // For each column j, the sum over a lower triangle of `factors` times ∂s/∂log γⱼ.
  void sumTerms(const Table& x, const Table& factors, std::span<double> sums) const;
};

}  // namespace kernreg::models
