#pragma once

#include "multivariate/data/fitted_model.hpp"

namespace kernreg::models {

struct PartialDependenceOptions {
  // Each gets a curve.
  std::vector<int> columns;
  // Of an even grid over the column's range.
  int points = 41;
  // How many of the rows, drawn at random whatever their order, are averaged over.
  std::size_t maxRows = 100;
};

struct PartialDependence {
  Column x;
  Column y;
};

// Friedman's (2001) partial dependence: the mean prediction when one column is set to x in all the rows, less
// the mean prediction for the rows as they are. Rows with a missing cell are left out.
std::vector<PartialDependence> partialDependence(const FittedModel& model, const Table& rows,
                                                 const PartialDependenceOptions& options);

}  // namespace kernreg::models
