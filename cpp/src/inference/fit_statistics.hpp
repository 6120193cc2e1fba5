#pragma once

#include "bandwidth/points.hpp"
#include "sums/fitting.hpp"

namespace kernreg {

// How far a fit is from the rows: the sums behind CV, GCV and AICc.
struct FitStatistics {
  double count = 0;
  double weight = 0;
  // Σ w e², of the residuals and of the leave-one-out residuals.
  double squares = 0;
  double leftOutSquares = 0;
  // tr S, the degrees of freedom.
  double trace = 0;

  // `leverage` is the fit's weight on a unit of pull at the point. `refit` gives the fit without one of its
  // rows, and is asked where that cannot be had by dividing.
  void add(const Point& point, double fitted, double leverage, FunctionRef<double()> refit);

  // Each is infinite or NaN where it is not defined.
  double cv() const { return leftOutSquares / weight; }
  double gcv() const;
  // Hurvich, Simonoff and Tsai (1998). Each degree of freedom counts `cost` times.
  double aicc(double cost = 1) const;
};

// The fit at a window's centre without the tree's point there. NaN if no other point has weight.
double fitWithoutPoint(const Tree& tree, const LocalModel& model, Window window);

// A logarithm under which all fits that are exact but for rounding are equal.
double logMeanSquare(double meanSquare);

}  // namespace kernreg
