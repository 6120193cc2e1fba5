#pragma once

#include <optional>

#include "multivariate/fit/local_likelihood.hpp"
#include "multivariate/neighbours/neighbour_search.hpp"

namespace kernreg::multivariate {

// A window that is scaled at each location to hold a number of rows.
struct NearestNeighbours {
  double count = 1;
  // Multiplies the window that results.
  double adjust = 1;
  // Whether the window may be narrowed as well as widened.
  bool mayNarrow = false;
};

// Everything that decides the fit at a location.
struct Smoothing {
  Window window;
  int degree = 1;
  Family family = Family::gaussian;
  std::optional<NearestNeighbours> neighbours = {};
  // Whether to widen the window where the estimate would be noisier than a single row.
  bool widensWhereSparse = false;
  // With a family, the degree drops where the estimate would be above this.
  double maxMean = infinity;

  // Whether a fit needs no widening, given (M⁻¹)₀₀ with weights K(u)/K(0). That bounds the estimate's
  // variance, in units of a row's, and is at most 1 at every row of average weight.
  bool hasLowLeverage(double leverage) const { return !widensWhereSparse || leverage <= 1; }
};

// Fits at one location after another, by summing the rows near each.
class LocalEstimator {
 public:
  LocalEstimator(const Sample& sample, const RowTree& tree, Smoothing smoothing);
  LocalEstimator(const LocalEstimator&) = delete;

  // Settles the window at a location and fits it by least squares. Returns false if it holds no weight.
  bool fitAt(Values at);
  // The estimate there, less the sample's centre. With a family this carries the fit on to the likelihood's
  // maximum, so call it once.
  double finish();

  // Of the last location.
  LocalFit& fit() { return fit_; }
  // 1/h of a continuous column there.
  double inverseBandwidth(int j) const { return smoothing_.window.inverseBandwidth[j] / widening_; }
  // The derivative of a degree 0 estimate by uⱼ, with the window held.
  double meanSlope(int j);

  // By how much the span scales the window at a location; 1 without a span.
  double spanWidening(Values at);

 private:
  bool fitWith(Values at, double widening);
  bool widenToLowLeverage(Values at);

  Smoothing smoothing_;
  QueryDistance query_;
  NeighbourSearch search_;
  Neighbourhood neighbourhood_;
  LocalFit fit_;
  double widening_ = 1;
};

}  // namespace kernreg::multivariate
