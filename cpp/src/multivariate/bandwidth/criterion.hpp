#pragma once

#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {

enum class Score {
  crossValidation,  // the mean squared error of predicting each row from the others
  aicc,             // e raised to the corrected AIC of Hurvich, Simonoff and Tsai (1998)
};

// How well a window fits one sample, with the exact gradient. Memory is O(n).
class FitCriterion {
 public:
  // `typical` guides the tree's cuts.
  FitCriterion(Sample sample, const Window& typical, int degree, Score score);
  FitCriterion(const FitCriterion&) = delete;

  // Infinity if some row has no fit. Unless `gradient` is empty, writes there the derivative by the log of
  // each column's inverse bandwidth.
  double operator()(const Window& window, std::span<double> gradient = {});

 private:
  void addSlopes(double errorSlope, double ownWeight);

  Sample sample_;
  Score score_;
  RowTree tree_;
  Neighbourhood neighbourhood_;
  LocalFit fit_;
  std::vector<double> squaresSlope_;
  std::vector<double> traceSlope_;
};

}  // namespace kernreg::multivariate
