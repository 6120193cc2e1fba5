#include "sums/local_fit.hpp"

#include "numerics/ldl.hpp"

namespace kernreg {

// Returns whether no term was lost.
[[gnu::always_inline]] inline bool LocalFit::solve(const LocalSums& sums, int size,
                                                   const Coefficients& minPivot) {
  for (int row = 0; row < size; ++row) {
    coefficients[row] = sums.sums[row].weightedY();
    for (int column = 0; column <= row; ++column) factor_(row, column) = sums.sums[row + column].weight();
  }
  const int rank = factorLdl(factor_, size, minPivot);
  if (rank == size) solveLdl(factor_, size, coefficients);
  degree = rank - 1;
  return rank == size;
}

LocalFit::LocalFit(const LocalSums& sums, int wanted, const Coefficients& minPivot)
    : window(sums.window), basis(sums.basis), nearestSquared(sums.nearestSquared) {
  // A line is most fits, and with its size known the loops vanish.
  if (wanted != 1 || !solve(sums, 2, minPivot)) {
    while (!solve(sums, wanted + 1, minPivot)) wanted = degree;
  }
  sumOfY_ = sums.sums[0].weightedY();
}

double LocalFit::evaluateInBasis(const Coefficients& polynomial, double v, int derivative) const {
  if (derivative > degree) return notANumber;
  if (degree == 1 && derivative == 0) return polynomial[1] * v + polynomial[0];
  double sum = 0;
  for (int k = degree; k >= derivative; --k) {
    double term = polynomial[k];
    for (int step = 0; step < derivative; ++step) term *= (k - step) / basis.halfWidth;
    sum = k == degree ? term : sum * v + term;
  }
  return sum;
}

Coefficients LocalFit::equivalentKernel(int derivative) const {
  // The estimate is eᵀβ, with eₖ the derivative of vᵏ at the centre; so g = M⁻¹e.
  Coefficients g{};
  const double v = (window.centre - basis.centre) / basis.halfWidth;
  double power = 1;
  for (int k = derivative; k <= degree; ++k, power *= v) {
    g[k] = power;
    for (int step = 0; step < derivative; ++step) g[k] *= (k - step) / basis.halfWidth;
  }
  return dualOf(g);
}

Coefficients LocalFit::dualOf(Coefficients e) const {
  const double ofConstant = e[0];
  solveLdl(factor_, degree + 1, e);
  if (shareOfMean_ == 0) return e;
  for (int k = 0; k <= degree; ++k) e[k] *= 1 - shareOfMean_;
  e[0] += shareOfMean_ * ofConstant / factor_(0, 0);
  return e;
}

LocalFit LocalFit::drawnToMean(double share) const {
  LocalFit drawn = *this;
  drawn.shareOfMean_ = share;
  for (int k = 0; k <= degree; ++k) drawn.coefficients[k] *= 1 - share;
  drawn.coefficients[0] += share * mean();
  return drawn;
}

// A pivot is the sum of squares of a polynomial whose coefficients are a row of L⁻¹. A lost term's row of L
// is still in the factor.
bool LocalFit::withstands(const Coefficients& errors, double lostBelow) const {
  Coefficients rootOfError{};
  for (int k = 0; k <= degree + (lostBelow > 0 ? 1 : 0); ++k) {
    rootOfError[k] = std::sqrt(errors[k]);
    for (int j = 0; j < k; ++j) rootOfError[k] += std::abs(factor_(k, j)) * rootOfError[j];
    const double allowed = k <= degree ? 1e-9 * std::abs(factor_(k, k)) : 1e-3 * lostBelow;
    if (!(square(rootOfError[k]) <= allowed)) return false;
  }
  return true;
}

double LocalFit::leverage(const Kernel& kernel) const {
  double peak = kernel.base == Kernel::Base::function ? kernel(0) : kernel.factor[0];
  if (nearestSquared != 0) peak *= exponential(0.5 * kernel.outerPower * nearestSquared);
  return peak * evaluate(equivalentKernel(), window.centre);
}

}  // namespace kernreg
