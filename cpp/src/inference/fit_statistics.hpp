#pragma once

#include "numerics/function_ref.hpp"

namespace kernreg {

// One row, or a pseudo-observation that stands for several.
struct Point {
  double x;
  double y;
  double weight;
  // The number of observations.
  double count;
  // Σ w e² of their residuals about y.
  double scatter;
  // Their weight in the estimator's tree, which is `weight` unless it goes by spacings.
  double designWeight;
  // The design weight of one of them, averaged with weights w e².
  double rowDesignWeight;
};

// How far a fit is from the rows: the sums behind CV, GCV and AICc.
struct FitStatistics {
  double count = 0;
  double weight = 0;
  // Σ w e² of the residuals, and of the leave-one-out residuals.
  double rss = 0;
  double press = 0;
  // tr S, the degrees of freedom.
  double trace = 0;

  // `leverage` is the fit's weight on a unit of design weight at the point. `refit` gives the fit without one
  // of its rows, and is asked where that cannot be had by dividing.
  void add(const Point& point, double fitted, double leverage, FunctionRef<double()> refit);

  // Each is infinite or NaN where it is not defined.
  double cv() const { return press / weight; }
  double gcv() const;
  // Hurvich, Simonoff and Tsai (1998). Each degree of freedom counts `penalty` times.
  double aicc(double penalty = 1) const;
};

// A logarithm under which all fits that are exact but for rounding are equal.
double logMeanSquare(double meanSquare);

}  // namespace kernreg
