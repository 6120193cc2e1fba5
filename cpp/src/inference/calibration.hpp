#pragma once

#include "inference/variances.hpp"

namespace kernreg {

// The bandwidths at some increasing centres: one for all, or one each.
using BandwidthsAt = FunctionRef<Column(Values)>;

// What turns a local polynomial's standard errors into an interval.
struct Calibration {
  double criticalValue = 0;
  // What the bootstrap, or noise that clusters share, multiplies the variance by, along x.
  Column x;
  Column varianceRatios;

  double varianceRatioAt(double x0) const;
};

Calibration calibrate(const Tree& tree, const Variances& variances, const Pilot& pilot,
                      const LocalSmoother& smoother, BandwidthsAt bandwidthsAt,
                      const IntervalOptions& options, double residualDf);

}  // namespace kernreg
