#pragma once

#include "estimators/convolution/spacings.hpp"
#include "estimators/convolution/steps.hpp"
#include "local/local_smoother.hpp"

namespace kernreg {

// Continues the rows' steps beyond the data as a local polynomial of one degree above the derivative, in
// place of a level. The spacings must outlive it.
class EndCorrection {
 public:
  EndCorrection(const Spacings& spacings, const LocalSmoother& smoother);
  EndCorrection(const EndCorrection&) = delete;

  void correctEstimates(const Windows& windows, Column& values) const;
  // `weights` are those of the points in one window's estimate.
  void correctWeights(Window window, Column& weights) const;

 private:
  // The change in an estimate when the level continuation past one end gives way to a polynomial:
  // Σ onCoefficient[k] βₖ + onEnd × y at that end.
  struct Change {
    Coefficients onCoefficient{};
    double onEnd = 0;
  };

  // `side` is −1 for the left end and 1 for the right.
  std::size_t point(int side) const { return side < 0 ? 0 : spacings_.x.size() - 1; }
  bool reachesAnEnd(Window window) const;
  Change change(const LocalFit& fit, int side) const;
  double correction(const LocalFit& fit) const;
  LocalFit guarded(const LocalFit& fit, double uncorrected) const;

  const Spacings& spacings_;
  Kernel kernel_;
  int derivative_;
  StepResponse step_{kernel_};
  LocalSmoother continuation_;
};

}  // namespace kernreg
