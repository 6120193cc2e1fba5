#pragma once

#include "estimators/quantile/constants.hpp"
#include "numerics/buffer.hpp"
#include "numerics/simd.hpp"

namespace kernreg::quantile_regression {

// The normal matrix of a line a + b u.
struct NormalMatrix {
  double ones = 0;
  double u = 0;
  double uu = 0;

  void add(double at, double weight) {
    ones += weight;
    u += weight * at;
    uu += weight * at * at;
  }

  // (a, b), from Σ (1, u) times the response. With `degree` 0, or only one u, b is 0.
  Double2 solve(Double2 sums, int degree) const;
};

// Where the bins lie, and how wide a window is at each.
struct Smoothing {
  Values position;
  // After which positions wrap round, or 0.
  double period;
  Values bandwidths;
  int degree;
  // How many bandwidths apart the windows are.
  double spacing = knotSpacing;
};

// The bins about one of them, under the triweight kernel (1 − u²/9)³, whose standard deviation is 1.
class Window {
 public:
  // `precision` is each bin's weight in a least-squares fit, and must outlive it.
  Window(const Smoothing& smoothing, Values precision, int centre);

  struct Term {
    int bin;
    double u;
    double kernel;
  };

  // On a circle a bin may have several.
  std::span<const Term> terms() const { return terms_; }
  int degree() const { return degree_; }
  const NormalMatrix& matrix() const { return matrix_; }

  // The least-squares line through values at the bins.
  Double2 fit(Values values) const;
  // A term's weight in that line at the centre.
  double weight(const Term& term) const {
    return precision_[term.bin] * term.kernel * laneSum(influence_ * Double2{1, term.u});
  }
  // The same for a unit of precision at the centre.
  double leveragePerPrecision() const { return leveragePerPrecision_; }

 private:
  Values precision_;
  int degree_;
  Buffer<Term> terms_;
  NormalMatrix matrix_;
  Double2 influence_{};
  double leveragePerPrecision_ = 0;
};

}  // namespace kernreg::quantile_regression
