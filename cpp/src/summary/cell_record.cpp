#include "summary/cell_record.hpp"

namespace kernreg {

WeightedSquares CellRecord::squaresAbout(double shift) const {
  const auto about = [shift](double squares, Mass mass) {
    return squares - shift * (2 * mass.weightedY() - shift * mass.weight());
  };
  return {about(tally.squares.byWeight, moments[0]),
          about(tally.squares.bySquaredWeight, tally.bySquaredWeight)};
}

void CellRecord::recentre(double reference) {
  const double shift = reference - tally.reference;
  const auto shifted = [shift](Mass mass) { return mass - Mass(0, shift * mass.weight()); };
  tally.reference = reference;
  tally.squares = squaresAbout(shift);
  tally.bySquaredWeight = shifted(tally.bySquaredWeight);
  for (Mass& moment : moments) moment = shifted(moment);
}

bool CellRecord::isPossible() const {
  // Each bound holds of sums of cells too, with room for rounding, so that what merges also opens again.
  const auto within = [](double value, double bound) { return std::abs(value) <= 2 * bound; };
  constexpr double maxE = 2 * maxSummaryValue;
  const double weight = moments[0].weight();
  const double rows = tally.rows;
  bool possible = extent.length() >= 0 && extent.length() < infinity;
  possible &= rows >= 1 && rows <= 0x1p53 && rows == std::floor(rows);
  possible &= weight > 0 && within(weight, rows * maxSummaryValue);
  possible &= within(tally.reference, maxSummaryValue);

  const double squaredWeights = weight * maxSummaryValue;
  possible &= within(tally.bySquaredWeight.weight(), squaredWeights) &&
              within(tally.bySquaredWeight.weightedY(), squaredWeights * maxE);
  possible &= within(tally.squares.byWeight, weight * square(maxE));
  possible &= within(tally.squares.bySquaredWeight, squaredWeights * square(maxE));
  for (const Mass& moment : moments)
    possible &= within(moment.weight(), weight) && within(moment.weightedY(), weight * maxE);
  return possible;
}

}  // namespace kernreg
