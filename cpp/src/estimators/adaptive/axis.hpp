#pragma once

#include <array>
#include <optional>

#include "estimators/adaptive/runs.hpp"

namespace kernreg::adaptive {

// The scale along which a candidate is fitted: x itself, or a function of it that draws in long tails.
struct Axis {
  enum class Kind {
    linear,
    logarithmic,  // ± log |x − origin|, increasing with x
    twoSided,     // asinh((x − origin) / core)
  };

  Kind kind = Kind::linear;
  double origin = 0;
  double core = 0;
  Column position;  // Of each run, increasing.
  double range = 0;

  // How much of x one unit of the axis spans at x.
  double stretch(double x) const;
  // The first three derivatives of position with respect to x.
  std::array<double, 3> derivatives(double x) const;
  // The range, or in a tail the distance from the middle: the length on which a curve there is seen.
  double scaleAt(int run) const;
};

Axis linearAxis(const Runs& runs);

// An axis that makes long-tailed x compact, and on which curves of such x tend to be simplest. Nothing if x
// has no long tail.
std::optional<Axis> logarithmicAxis(const Runs& runs);

// The bandwidth at each run for windows of about `span` of the rows. It is the geometric mean of a fixed
// bandwidth and a nearest-neighbour one, so it follows the density of x halfway.
Column bandwidthsFor(const Runs& runs, const Axis& axis, double span);

}  // namespace kernreg::adaptive
