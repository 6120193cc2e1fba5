#pragma once

#include "smoother/layout.hpp"

namespace kernreg {

struct SplineOptions {
  // The λ of Σ w (y − f)² + λ ∫ f″², or else the degrees of freedom that it must leave. NaN if not given;
  // with neither, GCV chooses.
  double lambda = notANumber;
  double df = notANumber;
  // Of a pointwise interval; 0 for none.
  double level = 0;
  // Multiplies the bandwidth that results, and so λ by its fourth power.
  double adjust = 1;
  // 0, or 1 for the slope per `xUnit` of x.
  int derivative = 0;
  double xUnit = 1;
};

struct Spline {
  Curve curve;
  double lambda = 0;
  double df = 0;
};

// The cubic smoothing spline, with a knot at every x that can be told apart. Beyond the data it is a line.
Spline spline(Sample sample, const SplineOptions& options = {}, Locations locations = {});

}  // namespace kernreg
