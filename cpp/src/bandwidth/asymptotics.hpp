#pragma once

#include "local/local_smoother.hpp"

namespace kernreg {

// The kernel K* = g(u) K(u) that a local polynomial amounts to where rows are dense and even. It includes
// the derivative's factorial.
class EquivalentKernel {
 public:
  // With `oneSided`, the rows lie on u > 0 only.
  EquivalentKernel(const Kernel& kernel, int degree, int derivative, bool oneSided = false);

  // ∫ uʲ K*
  double moment(int j) const;
  // ∫ K*²
  double roughness() const;
  // The derivative r of the curve that the bias comes from: the first moment past ν that is not zero.
  int order() const { return order_; }

  // The h that minimises h^(2(r − ν)) (μᵣ/r!)² θ + R σ²/(n f h^(2ν + 1)). `noise` is σ²/(n f), and θ is the
  // square of the curve's r-th derivative.
  double optimalBandwidth(double noise, double theta) const;

 private:
  double momentOf(const Kernel& kernel, int j) const;

  Kernel kernel_;
  int derivative_;
  bool oneSided_;
  int degree_;
  Coefficients g_;
  int order_;
};

// The truth at one location in the interior.
struct AsymptoticSetting {
  double rows = 0;
  double variance = 0;
  double density = 1;
  double densitySlope = 0;
  // m′, m″, …
  Values derivatives;
  // Whether x is drawn at random from its density, or placed at its quantiles.
  bool randomDesign = true;
};

struct Asymptotics {
  double bias;
  double variance;
  double mse;
  double optimalBandwidth;
};

// The leading terms of a textbook estimator's error, at `bandwidth` or else at the optimal one. An estimator
// that weighs rows by their spacing gives its variance on random x, over a local line's.
Asymptotics leadingTerms(const LocalSmoother& smoother, std::optional<double> bandwidth,
                         std::optional<double> spacingVariance, const AsymptoticSetting& setting);

}  // namespace kernreg
