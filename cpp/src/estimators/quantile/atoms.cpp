#include "estimators/quantile/atoms.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"
#include "numerics/search.hpp"

namespace kernreg::quantile_regression {
namespace {

// The distinct y in order, and how many observations lie before each.
struct Tally {
  Tally(const Observations& rows, std::span<const std::uint32_t> order)
      : y(order.size()), before(order.size() + 1) {
    std::size_t size = 0;
    double count = 0;
    for (const std::uint32_t row : order) {
      if (size == 0 || rows.y[row] != y[size - 1]) {
        y[size] = rows.y[row];
        before[size++] = count;
      }
      count += rows.count(row);
    }
    before[size] = count;
    y.truncate(size);
    before.truncate(size + 1);
  }

  double count(std::size_t i) const { return before[i + 1] - before[i]; }
  double yAtRank(double rank) const {
    return y[partitionPoint<std::size_t>(0, y.size() - 1,
                                         [&](std::size_t i) { return before[i + 1] < rank; })];
  }

  // The distance from y[i] within which its nearer side holds `amount` observations, or half of all it has.
  double distanceHolding(std::size_t i, double amount) const {
    const double below = before[i];
    const double above = before.back() - before[i + 1];
    double distance = infinity;
    if (below > 0) distance = y[i] - yAtRank(below - std::min(amount, below / 2) + 0.25);
    if (above > 0) distance = std::min(distance, yAtRank(before[i + 1] + std::min(amount, above / 2)) - y[i]);
    return std::isinf(distance) ? 1 : distance;
  }

  Column y;
  Column before;
};

}  // namespace

Atoms::Atoms(const Observations& rows, std::span<const std::uint32_t> order) {
  const Tally tally(rows, order);
  const double total = tally.before.back();
  const double enough = std::min(total, std::max(minAtomRows, minAtomShare * total));
  // A code for a missing value may be an atom far from all else, and its cell must not be as wide.
  const double bulk = tally.yAtRank(0.95 * total) - tally.yAtRank(0.05 * total);
  double shift = 0;
  for (std::size_t i = 0; i < tally.y.size(); ++i) {
    if (tally.count(i) < enough) continue;
    // On a lattice the cells tile the line. Among continuous values a cell has to make room for itself,
    // enough to be about as dense as they are.
    const double gap = tally.distanceHolding(i, 0.5);
    const double room = std::max(0.0, tally.distanceHolding(i, tally.count(i)) - 2 * gap);
    const double width = bulk > 0 ? std::min(gap, bulk) : gap;
    const double start = tally.y[i] + shift - width / 2;
    shift += room;
    atoms_.push_back({tally.y[i], {start, start + width + room}, shift});
  }
  hasFloor_ = tally.count(0) >= enough;
  hasCeiling_ = tally.count(tally.y.size() - 1) >= enough;
}

double Atoms::toLatent(double y) const {
  const auto next = std::ranges::upper_bound(atoms_, y, {}, &Atom::y);
  if (next == atoms_.begin()) return y;
  const Atom& atom = next[-1];
  return atom.y == y ? mix(atom.cell.min, atom.cell.max, 0.5) : y + atom.shift;
}

std::size_t Atoms::cellsUpTo(double latent) const {
  return partitionPoint<std::size_t>(0, atoms_.size(),
                                     [&](std::size_t k) { return atoms_[k].cell.min <= latent; });
}

Extent Atoms::cellAt(double latent) const {
  const std::size_t count = cellsUpTo(latent);
  return count > 0 && latent <= atoms_[count - 1].cell.max ? atoms_[count - 1].cell : Extent{latent, latent};
}

double Atoms::fromLatent(double latent) const {
  const std::size_t count = cellsUpTo(latent);
  if (count == 0) return hasFloor_ ? atoms_.front().y : latent;
  const Atom& atom = atoms_[count - 1];
  // The margin closes the cracks that rounding leaves between the cells of a lattice.
  const bool isInside = latent <= atom.cell.max + 1e-9 * atom.cell.length();
  return isInside || (hasCeiling_ && count == atoms_.size()) ? atom.y : latent - atom.shift;
}

// The map is linear between the edges of cells. Departures from its middle value are summed, so that a range
// within one cell gives its atom exactly.
double Atoms::meanOver(Extent latent) const {
  const double middle = fromLatent(mix(latent.min, latent.max, 0.5));
  double departure = 0;
  double reached = latent.min;
  const auto advanceTo = [&](double edge) {
    edge = std::clamp(edge, reached, latent.max);
    if (edge > reached) departure += (edge - reached) * (fromLatent(mix(reached, edge, 0.5)) - middle);
    reached = edge;
  };
  for (std::size_t k = std::max<std::size_t>(cellsUpTo(latent.min), 1) - 1; k < cellsUpTo(latent.max); ++k) {
    advanceTo(atoms_[k].cell.min);
    advanceTo(atoms_[k].cell.max);
  }
  advanceTo(latent.max);
  return departure == 0 ? middle : middle + departure / latent.length();
}

double Atoms::fromLatent(double latent, double reach) const {
  if (atoms_.empty()) return latent;
  // Four overlapping ranges make a nearly triangular average, which leaves less ripple than one would.
  const auto meanAbout = [&](double eighths) {
    return meanOver({latent + (eighths - 5) / 8 * reach, latent + (eighths + 5) / 8 * reach});
  };
  return ((meanAbout(-3) + meanAbout(3)) + (meanAbout(-1) + meanAbout(1))) / 4;
}

}  // namespace kernreg::quantile_regression
