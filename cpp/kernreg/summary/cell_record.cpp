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
  // Each bound holds of sums of cells too, with room for rounding, so that what merges also opens again.
  const auto within = [](double value, double bound) { return std::abs(value) <= 2 * bound; };
  constexpr double greatestE = 2 * greatestSummaryValue;
  const double weight = moments[0][0];
  const double rows = tally.rows;
  bool possible = extent.length() >= 0 && extent.length() < infinity;
  possible &= rows >= 1 && rows <= 0x1p53 && rows == std::floor(rows);
  possible &= weight > 0 && within(weight, rows * greatestSummaryValue);
  possible &= within(tally.reference, greatestSummaryValue);

  const double squaredWeights = weight * greatestSummaryValue;
  possible &=
      within(tally.byWeight[0], squaredWeights) && within(tally.byWeight[1], squaredWeights * greatestE);
  possible &= within(tally.squares[0], weight * square(greatestE));
  possible &= within(tally.squares[1], squaredWeights * square(greatestE));
  for (const Pair& moment : moments)
    possible &= within(moment[0], weight) && within(moment[1], weight * greatestE);
  return possible;
}

}  // namespace kernreg
