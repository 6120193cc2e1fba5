#pragma once

#include "multivariate/linear/linear_design.hpp"
#include "multivariate/linear/normal_system.hpp"

namespace kernreg::models {

// The intercept, the linear columns and the categories of an additive model, which are fitted together.
class ParametricTerm {
 public:
  ParametricTerm(const Table& x, Values weights, std::span<const int> factors);

  // Sets the weights of `fitTo`. They must outlive their use.
  void weigh(Values weights);
  // The least-squares coefficients of some values, one a row.
  Column fitTo(Values values) const;
  void addTo(std::span<double> rows, double factor, Values coefficients) const;

  int rank() const { return system_.rank(); }

 private:
  LinearDesign design_;
  LinearDesign::Rows rows_;
  Values weights_;
  NormalSystem system_{Table()};
};

}  // namespace kernreg::models
