#pragma once

#include "estimators/quantile/spread.hpp"

// One level's curve: an average of local quantile regressions, whose weights vary along x.
//
//   1. atoms.hpp, pilot.hpp     spread out the values that y repeats, and fit the default curve
//   2. distributions.hpp        keep the distribution of y in bins of x
//   3. local_quantile.hpp       fit a sequence of bandwidths, to y and to the pilot's scaled residuals
//   4. this file                weight them by their local check loss, as the default curve weights its own
//
// A Model holds what those stages learn. curve.hpp and band.hpp evaluate it without the rows.
namespace kernreg::quantile_regression {

// A way to fit a local quantile regression, but for its bandwidth.
struct Family {
  int axis;
  int degree;
  // Whether it is fitted to the pilot's scaled residuals. It then borrows its shape from all the rows, which
  // an outer level needs, and which is wrong where the distribution changes its form.
  bool followsPilot;
};

struct Component {
  Family family;
  // At each bin. The bandwidths are along the family's axis.
  Column bandwidths;
  Column weights;
  // From the loss as it was first rounded. The final fit starts here.
  Column roughFit;
};

struct Model {
  double level;
  // About the components' average.
  Spread spread;
  std::vector<Component> components;
  bool hasGivenBandwidth = false;
};

// With a bandwidth, in units of x, its one component is the local line of that bandwidth.
Model fitModel(const Binned& data, double level, std::optional<double> bandwidth);
}  // namespace kernreg::quantile_regression
