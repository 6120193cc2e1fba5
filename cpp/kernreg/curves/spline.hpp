#pragma once

#include "kernreg/curves/curve.hpp"

namespace kernreg {

struct SplineOptions {
  // The λ of Σ w (y − f)² + λ ∫ f″², or else the degrees of freedom that it must leave. NaN if not given;
  // with neither, GCV chooses.
  double lambda = notANumber;
  double freedom = notANumber;
  // Of a pointwise interval; 0 for none.
  double level = 0;
};

struct Spline {
  Curve curve;
  double lambda = 0;
  double freedom = 0;
};

// The cubic smoothing spline, with a knot at every distinct x. Beyond the data it is a line.
Spline spline(Sample sample, const SplineOptions& options = {}, Locations locations = {});

}  // namespace kernreg
