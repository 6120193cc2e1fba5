#pragma once

#include <array>
#include <span>

#include "data/mass.hpp"
#include "numerics/ldl.hpp"

namespace kernreg {

// The normal equations of a polynomial in v fitted by weighted least squares: Σ w vʲ⁺ᵏ βₖ = Σ w y vʲ.
template <int MaxTerms>
class PolynomialEquations {
 public:
  using Coefficients = std::array<double, MaxTerms>;

  // From the moments Σ mass × vʲ. Returns how many of the terms have a pivot above their `minPivot`.
  [[gnu::always_inline]] int factor(const Mass* moments, int terms, const Coefficients& minPivot) {
    for (int row = 0; row < terms; ++row) {
      for (int column = 0; column <= row; ++column) (*this)(row, column) = moments[row + column].weight();
    }
    return factorLdl(*this, terms, minPivot);
  }

  // The coefficients of the fit with so many of those terms.
  [[gnu::always_inline]] void solve(const Mass* moments, int terms, Coefficients& coefficients) const {
    for (int row = 0; row < terms; ++row) coefficients[row] = moments[row].weightedY();
    solveLdl(*this, terms, coefficients);
  }

  // L below the diagonal, and D on it.
  double& operator()(int row, int column) { return rows_[row][column]; }
  double operator()(int row, int column) const { return rows_[row][column]; }

 private:
  std::array<Coefficients, MaxTerms> rows_;
};

// A derivative, per unit of x, of a polynomial in v = x / unit.
inline double polynomialAt(std::span<const double> coefficients, double v, double unit, int derivative) {
  const int degree = static_cast<int>(coefficients.size()) - 1;
  double sum = 0;
  for (int k = degree; k >= derivative; --k) {
    double term = coefficients[k];
    for (int step = 0; step < derivative; ++step) term *= (k - step) / unit;
    sum = k == degree ? term : sum * v + term;
  }
  return sum;
}

}  // namespace kernreg
