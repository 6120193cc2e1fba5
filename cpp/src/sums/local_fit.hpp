#pragma once

#include <array>
#include <cmath>

#include "sums/local_sums.hpp"
#include "sums/polynomial.hpp"

namespace kernreg {

// A polynomial in v fitted by weighted least squares, with weights wK.
class LocalFit {
 public:
  // A fit to no rows. Its estimates are NaN.
  explicit LocalFit(Window placed = {}) : window(placed) {}

  // Fits `wanted`, or the highest degree whose pivots all exceed `minPivot`.
  LocalFit(const LocalSums& sums, int wanted, const Coefficients& minPivot);

  Window window;
  Frame basis;
  double nearestSquared = 0;
  // A window that holds no weight fits no terms, which is one fewer than degree 0 has.
  static constexpr int noDegree = -1;
  int degree = noDegree;
  // False where a tree of cells could not resolve the rows, so the fit may be less than exact.
  bool resolved = true;
  Coefficients coefficients;

  // The fit's value or derivative at the window's centre, per unit of x. NaN above its degree.
  double estimate(int derivative = 0) const { return evaluate(coefficients, window.centre, derivative); }

  // The polynomial g for which the estimate is Σ w K(u) g(v) y, K being scaled by `nearestSquared`.
  Coefficients equivalentKernel(int derivative = 0) const;
  // The same for any combination Σ eₖβₖ of the coefficients.
  Coefficients dualOf(Coefficients e) const;

  // A polynomial in this fit's basis and of its degree, or its derivative, at any x.
  double evaluate(const Coefficients& polynomial, double x, int derivative = 0) const {
    return evaluateInBasis(polynomial, (x - basis.centre) / basis.halfWidth, derivative);
  }
  // The same at an offset from the window's centre, which a large x could not hold exactly.
  double evaluateAtOffset(const Coefficients& polynomial, double offset, int derivative = 0) const {
    return evaluateInBasis(polynomial, (window.centre - basis.centre + offset) / basis.halfWidth, derivative);
  }

  // Whether the fit is still exact if each sum Σ wK (vᵏ)² may be wrong by errors[k]. If it lost a
  // term, `lostBelow` is the pivot that the term failed to reach, and that must be as certain.
  bool withstands(const Coefficients& errors, double lostBelow = 0) const;

  // The weight in the estimate of a row at the window's centre, per unit of that row's w.
  double leverage(const Kernel& kernel) const;

  // Σ wK: NaN if there is none.
  double totalWeight() const {
    return degree < 0 ? notANumber : factor_(0, 0) * exponential(-0.5 * nearestSquared);
  }

  // The weighted mean of x, from the window's centre, and its standard deviation. These need degree 1.
  double meanOffset() const { return basis.centre - window.centre + basis.halfWidth * factor_(1, 0); }
  double spread() const { return basis.halfWidth * std::sqrt(factor_(1, 1) / factor_(0, 0)); }

  // The weighted mean of y: the fit of degree 0.
  double mean() const { return degree < 0 ? notANumber : sumOfY_ / factor_(0, 0); }

  // The mixture of this fit and that mean, which takes `share` of it.
  LocalFit shrunkToMean(double share) const;

 private:
  double evaluateInBasis(const Coefficients& polynomial, double v, int derivative) const;

  PolynomialEquations<highestDegree + 1> factor_;
  double sumOfY_ = 0;
  double shareOfMean_ = 0;
};

}  // namespace kernreg
