#pragma once

#include "estimators/quantile/check_loss.hpp"
#include "estimators/quantile/window.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg::quantile_regression {

// A local fit is offset + scale × (a + b u), with an offset and a scale at each bin.
struct Frame {
  Column offset;
  Column scale;

  static Frame identity(std::size_t bins) { return {Column(bins, 0.0), Column(bins, 1.0)}; }
};

// The bins at which a curve is fitted.
std::vector<int> knotsFor(const Smoothing& smoothing);

// A curve at every bin, from its values at those.
Column interpolate(const Smoothing& smoothing, const std::vector<int>& knots, Values values);

// At each bin.
struct LocalFits {
  Column values;
  // The weight that a unit of precision has in its own value.
  Column leveragePerPrecision;
};

// Applies `fit` to windows a little apart, and interpolates between them.
LocalFits fitLocally(const Smoothing& smoothing, Values precision, FunctionRef<double(const Window&)> fit);

// The expected curvature of each bin's loss in a + b u. To first order, a fit is least squares with these
// weights.
Column precisionOf(const Distributions& distributions, double level, Values spread, const Frame& frame);

struct LocalQuantiles {
  Column values;
  // Of each bin, in its own value.
  Column leverage;
};

// Minimises the kernel-weighted loss about each bin (Yu and Jones 1998). `start` is a curve near the answer.
LocalQuantiles fitQuantiles(const CheckLoss& loss, const Frame& frame, const Smoothing& smoothing,
                            Values start);

}  // namespace kernreg::quantile_regression
