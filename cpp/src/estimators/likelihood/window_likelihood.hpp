#pragma once

#include <optional>

#include "data/family.hpp"
#include "numerics/irls.hpp"
#include "sums/local_fit.hpp"
#include "sums/quadrature.hpp"

namespace kernreg {

// A polynomial and its derivatives at v over their factorials, by Horner's rule repeated.
Coefficients taylorAt(Coefficients beta, int degree, double v);

// The likelihood in one window. Its polynomials are in v = (x − mean x)/sd x.
class WindowLikelihood final : private IrlsProblem {
 public:
  WindowLikelihood(const KernelSums& kernelSums, Family family, Quadrature& nodes,
                   const LocalFit& leastSquares, Range range)
      : kernelSums_(kernelSums),
        family_(family),
        nodes_(nodes),
        start_(leastSquares),
        range_(range),
        basis_{leastSquares.meanOffset(), leastSquares.spread()} {}

  // The Taylor coefficients of η at the window's centre, in x; nothing if there is no maximum.
  // `guess` is in the same form.
  std::optional<Coefficients> maximise(int degree, const Coefficients& guess, double maxEffect);

 private:
  void evaluate(Values beta, std::span<double> score) override;
  bool solve(Values beta, std::span<double> step) override;
  double squaredLength(Values step, double decrement) const override;

  bool isSmoothOn(Frame cell, const Coefficients& beta, double limit) const;
  void gather(const Coefficients& beta);
  LocalSums scoreAndInformation(const Coefficients& beta);
  Coefficients inUnitsOfX(const Coefficients& beta) const;

  const KernelSums& kernelSums_;
  Family family_;
  Quadrature& nodes_;
  const LocalFit& start_;
  Range range_;
  // Its centre is measured from the window's.
  Frame basis_;
  int degree_ = 0;
  // A term that moves η more than this over the rows is taken to be diverging.
  double maxEffect_ = divergingEffect;
  // At the last β evaluated.
  LocalSums sums_{start_.window, basis_, 1};
};

}  // namespace kernreg
