#pragma once

#include <memory>

#include "models/shared/preparation.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::models {

struct PartiallyLinearOptions {
  // Columns of x.
  std::vector<int> linear;
  std::vector<int> smooth;
  // How y is smoothed over the smooth columns.
  multivariate::RegressionOptions smoothing = {};
  // How each linear column is, or empty for the same way.
  std::vector<multivariate::RegressionOptions> linearSmoothing = {};
};

// Robinson's (1988) model y = xᵀβ + g(z) + e. Smoothing y and each column of x over z removes g, and β is the
// least-squares slope of what is left of y on what is left of x.
class PartiallyLinear : public FittedModel {
 public:
  PartiallyLinear(Dataset data, const PartiallyLinearOptions& options);

  struct Summary {
    std::vector<double> coefficients;
    std::vector<double> standardErrors;
    std::vector<double> robustErrors;  // White's, which allow the noise variance to vary
    std::vector<double> bandwidths;    // of g
    double sigma = 0;
  };

  const Summary& summary() const { return summary_; }

  Column predict(const Table& locations) const override;
  // g, at locations that have only the smooth columns.
  Column smooth(const Table& locations) const;

 private:
  // g is a sum of these.
  struct Part {
    std::unique_ptr<multivariate::Regression> regression;
    double factor = 1;
  };

  std::vector<int> linear_;
  std::vector<int> smooth_;
  std::vector<Part> parts_;
  double offset_ = 0;
  Summary summary_;
};

}  // namespace kernreg::models
