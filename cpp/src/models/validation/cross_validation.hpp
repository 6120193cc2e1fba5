#pragma once

#include <memory>

#include "multivariate/data/fitted_model.hpp"

namespace kernreg::models {

struct CrossValidation {
  // The weighted root mean square of the held-out errors.
  double rmse = 0;
  // 1 − rmse² over the weighted variance of y; 0 if y is constant.
  double r2 = 0;
};

// Deals the rows, or their clusters, into folds at random, whatever their order. Each fold's rows are
// predicted by a model that `fit` makes from the other folds.
CrossValidation crossValidate(Dataset data, int folds,
                              FunctionRef<std::unique_ptr<FittedModel>(Dataset)> fit);

}  // namespace kernreg::models
