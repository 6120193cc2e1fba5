#pragma once

#include <memory>

#include "models/shared/effects.hpp"
#include "models/shared/preparation.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::models {

struct PartiallyLinearOptions {
  // Columns of x.
  std::vector<int> linear;
  std::vector<int> smooth;
  // How y is smoothed over the smooth columns.
  multivariate::RegressionOptions smoothing = {};
  // How each linear column is, or each of its levels but the first. Empty for the same way.
  std::vector<multivariate::RegressionOptions> linearSmoothing = {};
  // The linear columns that hold codes of levels.
  std::vector<int> factors = {};
  // The columns that came as dates.
  std::vector<int> times = {};

  bool choosesBandwidths() const;
};

struct PartiallyLinearSummary {
  Effects effects;
  std::vector<double> bandwidths;  // of g
  double sigma = 0;
};

// Robinson's (1988) estimator of y = xᵀβ + g(z) + e. Smoothing y and each column of x over z removes g, and β
// is the least-squares slope of what is left of y on what is left of x.
class Robinson : public FittedModel {
 public:
  Robinson(Dataset data, const PartiallyLinearOptions& options);

  const PartiallyLinearSummary& summary() const { return summary_; }
  Column predict(const Table& locations) const override;

 private:
  // g is a sum of these.
  struct Part {
    std::unique_ptr<multivariate::Regression> regression;
    double factor = 1;
  };

  Column firstGuess(const Dataset& data, const PartiallyLinearOptions& options) const;
  NormalSystem factorOwnParts(const Table& own, const Table& linear, Values weights) const;
  void summarise(const Dataset& data, const Table& own, const NormalSystem& system, Values residuals);

  std::vector<int> linear_;
  std::vector<int> smooth_;
  Moments response_;
  std::unique_ptr<LinearDesign> design_;
  Column coefficients_;  // of the design, with 0 for its constant
  std::vector<Part> parts_;
  PartiallyLinearSummary summary_;
};

}  // namespace kernreg::models
