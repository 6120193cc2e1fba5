#include "kernreg/summary/cell_record.hpp"

namespace kernreg {

Pair CellRecord::squaresAbout(double shift) const {
  const Pair weights{moments[0][0], tally.byWeight[0]};
  const Pair sums{moments[0][1], tally.byWeight[1]};
  return tally.squares - shift * (2 * sums - shift * weights);
}

void CellRecord::recentre(double reference) {
  const double shift = reference - tally.reference;
  tally.reference = reference;
  tally.squares = squaresAbout(shift);
  tally.byWeight[1] -= shift * tally.byWeight[0];
  for (Pair& moment : moments) moment[1] -= shift * moment[0];
}

bool CellRecord::isPossible() const {
  const double weight = moments[0][0];
  const double sizes = laneSum(magnitude(tally.squares) + magnitude(tally.byWeight)) +
                       std::abs(tally.reference) + tally.rows + weight + extent.length();
  bool possible = sizes < infinity && extent.length() >= 0 && tally.rows >= 1 && weight > 0;
  // |t| is at most 1, but for rounding.
  for (const Pair& moment : moments) {
    possible = possible && std::abs(moment[0]) <= 2 * weight && std::abs(moment[1]) < infinity;
  }
  return possible;
}

}  // namespace kernreg
