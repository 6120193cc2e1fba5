#pragma once

#include <memory>

#include "estimators/adaptive/averaged_curve.hpp"
#include "estimators/quantile/local_quantile.hpp"

namespace kernreg::quantile_regression {

// The pilot's location and scale at the bins.
struct PilotFrame : Frame {
  // Of each bin, in the location and in the scale.
  Column leverage;
  Column scaleLeverage;
  // What smoothing took from the logarithm of the scale.
  Column scaleMiss;
};

// The rows in bins, which every level shares.
struct Binned {
  // The pilot must outlive it.
  Binned(const Pilot& rows, double count);

  // With every bandwidth times `adjust`.
  std::shared_ptr<const PilotFrame> adjustedFrame(double adjust) const;
  int size() const { return design.bins.size(); }
  double period() const { return design.bins.period; }
  Smoothing along(int axis, Values bandwidths, int degree) const {
    return {design.axes[axis].position, period(), bandwidths, degree};
  }
  // That which draws in the tails of x, if they are long.
  int evenAxis() const { return static_cast<int>(design.axes.size()) - 1; }
  // How many times serial correlation and shared noise multiply the variance of a long average.
  double designEffect() const;
  // As many independent rows of equal weight would tell as much as the bin.
  double effectiveRowsIn(int bin) const {
    return square(distributions.weight(bin)) / (distributions.squaredWeight(bin) * designEffect());
  }

  const Pilot& pilot;
  adaptive::Design design;
  Distributions distributions;
  // The same for all the bins.
  double effectiveRows;
  PilotFrame frame;

 private:
  Binned(const Pilot& rows, double count, const adaptive::AveragedCurve& location);
  PilotFrame frameOf(const adaptive::AveragedCurve& location) const;

  // The levels of one call share it.
  mutable std::shared_ptr<const PilotFrame> lastFrame_;
  mutable double lastAdjust_ = 0;
};

// How many bins resolve what the pilot has found, or else a bandwidth in units of x.
double binCount(const Pilot& pilot, std::optional<double> bandwidth);

}  // namespace kernreg::quantile_regression
