#pragma once

#include <array>

#include "kernreg/results.hpp"
#include "smoother/plan.hpp"

namespace kernreg {

// Columns of equal length, as a Sample takes them, and the two values of `by` whose rows are compared.
struct ComparedRows {
  Column x;
  Column y;
  Column weights;
  WeightType weightType;
  OptionalColumns optional;
  Column by;
  std::array<double, 2> groups;
};

// The first group's curve less the second's, where both have rows, with an interval and a p-value. An error's
// group is 0 or 1.
Curve difference(const ComparedRows& rows, Options options);

}  // namespace kernreg
