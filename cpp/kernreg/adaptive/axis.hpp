#pragma once

#include <optional>

#include "kernreg/adaptive/runs.hpp"

namespace kernreg::adaptive {

// The scale along which a candidate is fitted: x itself, or the logarithm of the distance from an origin.
struct Axis {
  Column position;  // Of each run, increasing.
  double range = 0;
  std::optional<double> origin;

  // How much of x one unit of the axis spans at x.
  double stretch(double x) const;
};

Axis linearAxis(const Runs& runs);

// The axis on which skewed x becomes symmetric, and where curves of such x tend to be simplest. Nothing if
// x is not skewed.
std::optional<Axis> logarithmicAxis(const Runs& runs);

// The bandwidth at each run for windows of about `span` of the rows. It is the geometric mean of a fixed
// bandwidth and a nearest-neighbour one, so it follows the density of x halfway.
Column bandwidthsFor(const Runs& runs, const Axis& axis, double span);

}  // namespace kernreg::adaptive
