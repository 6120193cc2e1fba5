#pragma once

#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {

enum class Score {
  crossValidation,  // the mean squared error of predicting each row from the others, or from other clusters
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
  struct Sums {
    double squares = 0;
    double trace = 0;
    double weight = 0;
  };

  // Returns false if one of the rows has no fit.
  bool addGroup(const Window& window, RowIndices rows, bool withSlopes, Sums& sums);
  void addSlopes(double errorSlope, double ownWeight);

  Sample sample_;
  Score score_;
  RowTree tree_;
  Neighbourhood neighbourhood_;
  LocalFit fit_;
  Indices order_;
  std::vector<RowIndices> groups_;  // of the tree's rows: those that are left out together
  std::vector<double> ownWeights_;
  std::vector<double> squaresSlope_;
  std::vector<double> traceSlope_;
};

}  // namespace kernreg::multivariate
