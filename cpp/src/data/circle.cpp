#include "data/circle.hpp"

#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg {

double Circle::wrap(double x) const {
  if (start <= x && x < start + period) return x;
  // The remainder is exact, so a timestamp loses no digits.
  const double remainder = std::fmod(x, period);
  return remainder - period * std::floor((remainder - start) / period);
}

Column Circle::unrolled(Values x) const {
  Column copies((2 * turns + 1) * x.size());
  double* next = copies.data();
  for (int turn = -turns; turn <= turns; ++turn) {
    for (const double own : x) *next++ = own + turn * period;
  }
  return copies;
}

std::size_t leastVarianceCut(Values x, Values weights, double period) {
  double total = 0;
  double mean = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    total += weights[i];
    mean += weights[i] * (x[i] / period);
  }
  mean /= total;

  // In turns. Each x that is moved from the front to the back adds to the mean and to the mean square.
  double moved = 0;
  double addedSquares = 0;
  double least = 0;
  std::size_t cut = 0;
  for (std::size_t i = 0; i + 1 < x.size(); ++i) {
    moved += weights[i] / total;
    addedSquares += weights[i] / total * (2 * (x[i] / period - mean) + 1);
    const double change = addedSquares - square(moved);
    // On an even grid all cuts are alike, and rounding must not choose among them.
    if (change < least - 1e-11) {
      least = change;
      cut = i + 1;
    }
  }
  return cut;
}

}  // namespace kernreg
