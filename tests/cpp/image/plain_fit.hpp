#pragma once

#include <array>
#include <cmath>

// One pixel's weighted polynomial fit, in scalar double precision.
namespace reference {

class PlainFit {
 public:
  using Coefficients = std::array<double, 6>;

  explicit PlainFit(int degree) : terms_((degree + 1) * (degree + 2) / 2) {}

  void add(double u, double v, double weight, double value) {
    const Coefficients basis = {1, u, v, u * u, u * v, v * v};
    for (int i = 0; i < 6; ++i) {
      const double weighted = weight * basis[i];
      for (int j = i; j < 6; ++j) matrix_[i][j] += weighted * basis[j];
      right_[i] += weighted * value;
    }
  }

  // Gaussian elimination, with one ridge for the constant term and another for the rest.
  Coefficients solve(double constantRidge, double ridge) {
    for (int i = 0; i < terms_; ++i) matrix_[i][i] += i == 0 ? constantRidge : ridge;
    for (int i = 0; i < terms_; ++i) {
      for (int row = i + 1; row < terms_; ++row) {
        const double factor = matrix_[i][row] / matrix_[i][i];
        for (int j = row; j < terms_; ++j) matrix_[row][j] -= factor * matrix_[i][j];
        right_[row] -= factor * right_[i];
      }
    }
    Coefficients beta{};
    for (int i = terms_ - 1; i >= 0; --i) {
      beta[i] = right_[i];
      for (int j = i + 1; j < terms_; ++j) beta[i] -= matrix_[i][j] * beta[j];
      beta[i] /= matrix_[i][i];
    }
    return beta;
  }

 private:
  int terms_;
  // Only the upper triangle is used.
  std::array<Coefficients, 6> matrix_{};
  Coefficients right_{};
};

}  // namespace reference
