#pragma once

#include "sums/local_fit.hpp"

namespace kernreg {

// A local polynomial estimator, less its windows.
struct LocalModel {
  Kernel kernel;
  int degree = 1;
  // As in Summation.
  double tolerance = exactTolerance;
  bool direct = false;

  SumSpec spec() const { return {kernel, 2 * degree, tolerance, direct}; }
};

using FitVisitor = FunctionRef<void(std::size_t, const LocalFit&)>;

// Fits each window, in order. Where the quick sums leave a fit in doubt, it is summed again, recentred.
void forEachFit(const Tree& tree, const LocalModel& model, const Windows& windows, FitVisitor visit);

LocalFit fitAt(const Tree& tree, const LocalModel& model, Window window);

// K(u) × polynomial(v) at each of some increasing x. With a fit's equivalent kernel as the polynomial,
// these are the weights in its estimate of rows of weight 1.
Column unitWeights(const LocalFit& fit, const Kernel& kernel, const Coefficients& polynomial, Values x);

}  // namespace kernreg
