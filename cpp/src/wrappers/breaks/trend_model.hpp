#pragma once

#include <span>

#include "numerics/buffer.hpp"

// Harvey's local linear trend: a level and a slope that wander along x, seen through independent noise. One
// pass of the Kalman filter gives its likelihood, and one pass back gives the generalised least-squares
// estimate of a shift at every place (de Jong and Penzer 1998).
namespace kernreg::breaks {

struct Observation {
  double x;
  double y;
  double variance;
};

// Where the curve bends more than it does elsewhere.
struct RoughStretch {
  double from;
  double to;
  double slope;
};

// The variances that the level and the slope gain over a unit of x.
struct TrendModel {
  double level = 0;
  double slope = 0;
  // They add to the slope's.
  std::span<const RoughStretch> stretches = {};
};

// What the data say of a shift between an observation and the one before it. It is all 0 where they cannot.
struct Shift {
  // Of the level.
  double size = 0;
  double precision = 0;
  // What a change of slope in its place, with no jump, would take off the sum of squares.
  double cornerGain = 0;

  double gain() const { return size * size * precision; }
};

// The terms of the restricted likelihood, summed over the prediction errors.
struct Innovations {
  double count = 0;
  double logVariances = 0;
  double squares = 0;
};

// Adds a series' terms to `innovations`, and sets a shift for each observation. x is increasing.
void filterTrend(std::span<const Observation> series, TrendModel model, Innovations& innovations,
                 std::span<Shift> shifts);

}  // namespace kernreg::breaks
