#pragma once

#include "data/estimate.hpp"
#include "sums/chebyshev.hpp"
#include "sums/fitting.hpp"

namespace kernreg {

// A local polynomial estimator of a curve or a derivative, less its windows.
//
// It is the textbook fit unless it is `guarded`, as bandwidth "auto" asks. It then promises a curve with no
// gaps or spikes: the overshoot guard and the bandwidth floor apply, and a higher-order kernel fits a
// constant.
struct LocalSmoother {
  Kernel kernel;
  int degree = 1;
  int derivative = 0;
  bool guarded = false;
  // As in SumSpec.
  bool direct = false;
  double tolerance = exactTolerance;

  LocalModel model() const;
  // The same fit, for its value.
  LocalSmoother ofCurve() const;

  void forEachFit(const Tree& tree, const Windows& windows, FitVisitor visit) const;
  LocalFit fitAt(const Tree& tree, Window window) const;

  // What `evaluate` gives, interpolated where windows crowd. On a grid, an unguarded Gaussian window with no
  // row within two bandwidths is a gap.
  WindowValues evaluate(const Tree& tree, const Windows& windows, Targets::Kind kind,
                        Evaluator evaluate) const;

  // The same of the fits' own derivatives of an `order`. A fit that cells could not resolve is marked.
  WindowValues estimates(const Tree& tree, const Windows& windows, Targets::Kind kind, int order) const;

  // The weights in the estimate of rows of weight 1 at some increasing x. All are NaN where there is no
  // estimate.
  Column unitWeights(const Tree& tree, Window window, Values x) const;

  // The fit at a window's centre without the tree's point there. NaN if no other point has weight.
  double fitWithoutPoint(const Tree& tree, Window window) const;
};

// A likelihood's estimates in the windows of a smoother, for what serves least squares and families alike.
using LikelihoodFit = FunctionRef<Column(const LocalSmoother&, const Windows&)>;

// As unitWeights. On a circle, a row has the weights of its copies too.
Column weightsWithCopies(const LocalFit& fit, const Kernel& kernel, const Coefficients& g, Values x,
                         const std::optional<Circle>& circle);

// An estimate that warns of the values that lost their degree.
Estimate estimateOf(WindowValues fits, int degree);

}  // namespace kernreg
