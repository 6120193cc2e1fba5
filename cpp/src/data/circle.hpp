#pragma once

#include "numerics/buffer.hpp"

namespace kernreg {

// An axis that wraps round. Its rows are held once, in the turn from `start`.
struct Circle {
  double period;
  double start = 0;
  // How many turns each way a window may reach, and so how many copies of the rows a Tree holds on each side.
  int turns = 1;

  // The same place, within the turn.
  double wrap(double x) const;
  // The increasing x of the turn, between their copies.
  Column unrolled(Values x) const;
};

// Where to cut a circle so that some increasing x on it, laid out straight, have the least variance (their
// Fréchet variance). Returns the index that then comes first. Turning the x turns the cut with them.
std::size_t leastVarianceCut(Values x, Values weights, double period);

}  // namespace kernreg
