#pragma once

#include "numerics/sort.hpp"
#include "smoother/plan.hpp"

namespace kernreg {

struct GroupedRows {
  Column x;
  Column y;
  // Empty if there are none.
  Column weights;
  WeightType weightType;
  // Each row's group, numbered from 0 with none left out.
  Indices groupOf;
  OptionalColumns optional = {};
};

// Gives `visit` each group's curve in turn. A group with too few usable rows gets a curve with no points and
// the reason as its warning, unless that leaves no curve at all. An error carries its group and the caller's
// row.
void smoothGroups(const GroupedRows& rows, const Plan& plan, FunctionRef<void(const Curve&)> visit);

}  // namespace kernreg
