#pragma once

#include "multivariate/linear/linear_fit.hpp"

namespace kernreg {

struct ShareOptions {
  std::vector<int> factors = {};
  Family family = Family::gaussian;
  bool frequency = false;
  // Rows with one label are held out together. Empty if every row stands alone.
  Values groups = {};
  // How many rows the model can afford to be fitted to again.
  std::size_t maxRows = 2000;
  // How far the held-out rows flatter a model that was tuned on them too: by up to so many standard errors.
  double optimism = 2;
};

// Fits a model to the `training` rows, and gives how far it departs from their `line` at the held-out ones: a
// column for each of its parts.
using Departures = FunctionRef<Table(Dataset training, const LinearFit& line, const Table& heldOut)>;

// From 0 to 1.
struct Shares {
  std::vector<double> ofParts;
  double overall = 0;
};

// The share of each part's departure from the linear fit that the data support. These are the stacking
// weights of Breiman (1996), from cross-validation, averaged over their uncertainty.
Shares supportedShares(const Dataset& data, int parts, const ShareOptions& options, Departures departures);

}  // namespace kernreg
