#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kernreg/options.hpp"

namespace kernreg {

struct NoiseEstimate {
  // Of a row of average weight, at each x.
  std::vector<double> sd;
  // Between neighbouring distinct x, as far as it was allowed for.
  double correlation;
};

// A season's average shape, over the first cycle of the rows.
struct Season {
  double period;
  std::vector<double> x;
  std::vector<double> y;
};

// How far one label's rows lie above the curve.
struct Effect {
  double label;
  double effect;
  double se;
  std::size_t n;
};

// The curve just right of a break, less the curve just left of it. What is not known is NaN.
struct Jump {
  double x;
  double size;
  double se;
  // For the true jump, so not centred on `size`.
  double lower;
  double upper;
};

struct Curve {
  std::vector<double> x;
  // NaN in a gap.
  std::vector<double> y;
  // Empty without an interval.
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<double> se;

  // In units of x. Where it varies this is the median, and `bandwidths` has it at each x.
  double bandwidth = 0;
  std::vector<double> bandwidths;
  // Of a spline.
  std::optional<double> lambda;
  // Of a spline or the default curve.
  std::optional<double> df;
  // Of the default curve.
  std::optional<NoiseEstimate> noise;
  // Those that were applied.
  std::optional<Bounds> bounds;
  // With `breaks`: one for each, in order of x.
  std::optional<std::vector<Jump>> jumps;
  // Of a difference: for the two curves being equal everywhere.
  std::optional<double> pValue;
  // Those that were taken out.
  std::vector<Season> seasons;
  std::vector<Effect> effects;

  std::string estimator;
  std::string kernel;
  int degree = 0;
  // The rows used, and those left out for a missing value.
  std::size_t n = 0;
  std::size_t dropped = 0;
  std::vector<std::string> warnings;
};

// The parts of y, each with one value an input row. They are NaN for a row that was left out.
struct Decomposition {
  std::vector<double> trend;
  // By season.
  std::vector<double> periods;
  std::vector<std::vector<double>> seasons;
  std::vector<double> remainder;
};

// A Tracker's curve at one x. The limits are NaN without an interval.
struct TrackedValue {
  double x;
  double y;
  double lower;
  double upper;
};

struct BandwidthSelection {
  double bandwidth = 0;
  // The criterion at the increasing bandwidths that were tried. Empty for a formula.
  std::vector<double> bandwidths;
  std::vector<double> criterion;
  // Says so if the search ended on its limit.
  std::vector<std::string> warnings;
};

// How well a curve fits the rows. What is not defined is NaN.
struct Diagnostics {
  // The median at the rows, where it varies.
  double bandwidth;
  // tr S
  double df;
  // √(RSS / (n − df))
  double sigma;
  double r2;
  double cv;
  double gcv;
  double aicc;
  // Of the mean residuals at neighbouring distinct x.
  double autocorrelation;
};

}  // namespace kernreg
