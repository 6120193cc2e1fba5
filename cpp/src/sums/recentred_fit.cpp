#include "sums/recentred_fit.hpp"

#include <cmath>

#include "numerics/ldl.hpp"

namespace kernreg {
namespace {

// The share of a cell's weight that rounding may leave in its moments.
constexpr double roundingOfMoments = 1e-14;

bool isFar(Frame cell, double origin) {
  return 4 * cell.halfWidth <= std::abs(cell.centre - origin);
}

SumSpec withEnvelope(SumSpec spec) {
  spec.kernel = spec.kernel.envelope();
  return spec;
}

double widestFineCell(const KernelSums& kernelSums) {
  if (!kernelSums.kernel().isGaussian()) return infinity;
  SumSpec weightsAlone = kernelSums.spec();
  const int extraMoments = kernelSums.order() - std::exchange(weightsAlone.highestPower, 0);
  return weightsAlone.widestCell(extraMoments);
}

// The quick sums' weighted mean of x, if they can tell it from the nearest row's.
double firstOrigin(const LocalSums& quick, double nearestX) {
  if (quick.powers < 2 || !(quick.sums[0].weight() > 1e-6 * quick.absoluteWeight)) return nearestX;
  const double mean =
      quick.basis.centre + quick.basis.halfWidth * (quick.sums[1].weight() / quick.sums[0].weight());
  return std::abs(mean - nearestX) > 1e-5 * quick.basis.halfWidth ? mean : nearestX;
}

}  // namespace

RecentredFitter::RecentredFitter(const KernelSums& kernelSums, int degree)
    : kernelSums_(kernelSums),
      sizer_(kernelSums.kernel().canBeNegative()
                 ? KernelSums(kernelSums.tree(), withEnvelope(kernelSums.spec()))
                 : kernelSums),
      degree_(degree),
      fineCell_(widestFineCell(kernelSums)) {}

LocalFit RecentredFitter::fit(const LocalSums& quick, std::size_t nearest) const {
  const Tree& tree = kernelSums_.tree();
  const bool isSigned = kernelSums_.kernel().canBeNegative();
  Window window = quick.window;
  const double distance = std::abs(tree.x()[nearest] - window.centre);
  if (kernelSums_.kernel().isGaussian()) window.h = std::max(window.h, 1e-100 * distance);
  Range range = pointsThatMatter(kernelSums_, window, degree_, nearest);

  const double origin = isSigned ? tree.x()[nearest] : firstOrigin(quick, tree.x()[nearest]);
  LocalSums sizes = sum(sizer_, window, range, origin, distance);
  if (!(sizes.sums[0].weight() > 0)) {
    LocalFit none(window);
    none.resolved = tree.holdsRows();
    return none;
  }
  if (degree_ > 0) {
    const double mean = sizes.sums[1].weight() / sizes.sums[0].weight();
    const double variance = std::max(0.0, sizes.sums[2].weight() / sizes.sums[0].weight() - square(mean));
    const double spread = std::sqrt(variance) * sizes.basis.halfWidth / window.h;
    const std::size_t before = range.size();
    if (spread < 0.1) range = pointsThatMatter(kernelSums_, window, degree_, nearest, spread);
    if (square(mean) > variance || range.size() > before) {
      sizes = sum(sizer_, window, range, origin + sizes.basis.halfWidth * mean, distance);
    }
  }

  const LocalSums sums = isSigned ? sum(kernelSums_, window, range, sizes.basis.centre, distance) : sizes;
  const double widestLeaf = tree.widestLeaf(range);
  const std::size_t maxDegree = widestLeaf == 0 ? range.size() - 1 : degree_;
  const Coefficients minPivot = minPivots(sizes);
  LocalFit fit(sums, static_cast<int>(std::min<std::size_t>(degree_, maxDegree)), minPivot);
  if (widestLeaf > 0) {
    const double lostBelow = fit.degree < degree_ ? std::max(minPivot[fit.degree + 1], 1e-300) : 0;
    fit.resolved = fit.withstands(errorsOfCells(sums, range, widestLeaf), lostBelow);
  }
  return fit;
}

LocalSums RecentredFitter::sum(const KernelSums& kernelSums, Window window, Range range, double origin,
                               double distance) const {
  LocalSums sums(window, kernelSums.basisAt(origin, window.h), 2 * degree_ + 1);
  if (kernelSums.kernel().isGaussian()) sums.nearestSquared = square(distance * (1 / window.h));
  kernelSums.add(sums, range, [&](Frame cell) { return isNarrowEnough(sums, cell); });
  return sums;
}

// A cell that is centred on its weight, and across which K changes little, loses nothing in a move to any
// origin. Others must narrow towards it.
bool RecentredFitter::isNarrowEnough(const LocalSums& sums, Frame cell) const {
  const auto [centre, h] = sums.window;
  if (!kernelSums_.keepsRelativeAccuracy(sums.window, cell)) return false;
  if (isFar(cell, sums.basis.centre)) return true;
  if (!kernelSums_.tree().holdsRows()) return false;
  const double u = std::abs(cell.centre - centre) / h;
  const double widest = kernelSums_.kernel().isCompact() ? (1 - u) / 4 : fineCell_ / (1 + u / 2);
  return cell.halfWidth <= widest * h;
}

// Rank is judged about the window's centre, where the estimate is wanted: a cluster too tight to
// carry a line that far does not support one.
Coefficients RecentredFitter::minPivots(LocalSums& sizes) const {
  LocalSums aboutCentre(sizes.window, {sizes.window.centre, sizes.basis.halfWidth}, sizes.powers);
  addShiftedMoments(sizes.used(), sizes.basis, aboutCentre.basis, aboutCentre.used());
  Coefficients minPivot{};
  for (int k = 0; k <= degree_; ++k) {
    minPivot[k] = rankTolerance * std::max(aboutCentre.sums[2 * k].weight(), sizes.sums[2 * k].weight());
  }
  return minPivot;
}

// Each leaf lacks the moments that would multiply its series' next terms. Those terms and the rounding,
// taken with one sign throughout, bound the error of each sum.
Coefficients RecentredFitter::errorsOfCells(const LocalSums& sums, Range range, double widestLeaf) const {
  const Kernel& kernel = kernelSums_.kernel();
  const Window window = sums.window;
  if (widestLeaf > kernelSums_.widestCell() * window.h) return {infinity};

  const int order = kernelSums_.tree().leafOrder();
  LocalSums errors(window, {0, sums.basis.halfWidth}, sums.powers);
  const auto addErrors = [&](Frame cell, std::span<const Mass> moments) {
    const double leaf = std::min(cell.halfWidth, widestLeaf);
    std::array<double, maxMoments> taylor{};
    kernel.expand((cell.centre - window.centre) / window.h, leaf / window.h,
                  std::span(taylor).first(order + 2), sums.nearestSquared);
    const auto sizeFrom = [&](int term) { return std::abs(taylor[term]) + std::abs(taylor[term + 1]); };
    // Far from the origin a cell rounds no worse than its rows would.
    const double rounding = isFar(cell, sums.basis.centre) ? 0 : roundingOfMoments;
    std::array<Mass, maxMoments> own;
    for (int j = 0; j < sums.powers; ++j)
      own[j] = Mass(moments[0].weight() * (sizeFrom(order - j) + rounding * sizeFrom(0)), 0);
    const double farthestLeaf = std::abs(cell.centre - sums.basis.centre) + cell.halfWidth - leaf;
    addShiftedMoments(std::span(own).first(sums.powers), {farthestLeaf, leaf}, errors.basis, errors.used());
  };
  kernelSums_.visit(window, range,
                    {1, !kernel.isCompact(), [&](Frame cell) { return isNarrowEnough(sums, cell); },
                     addErrors, [](Range) {}});

  Coefficients ofSquares{};
  for (int k = 0; k <= degree_; ++k) ofSquares[k] = errors.sums[2 * k].weight();
  return ofSquares;
}

Range pointsThatMatter(const KernelSums& kernelSums, Window window, int degree, std::size_t nearest,
                       double spread) {
  const Range near{nearest, nearest + 1};
  if (!kernelSums.kernel().isGaussian()) return kernelSums.pointsIn(window, near);

  // The fit rests on the degree + 1 nearest points, however light they are.
  const Tree& tree = kernelSums.tree();
  const auto distance = [&](std::size_t point) { return std::abs(tree.x()[point] - window.centre); };
  Range support = near;
  while (static_cast<int>(support.size()) <= degree && support.size() < tree.size()) {
    const bool left = support.end == tree.size() ||
                      (support.begin > 0 && distance(support.begin - 1) < distance(support.end));
    support = left ? Range{support.begin - 1, support.end} : Range{support.begin, support.end + 1};
  }
  const auto farSide = [&](std::size_t point) {
    return (distance(point) + tree.extent(point).length() / 2) / window.h;
  };
  const double farthest = std::max(farSide(support.begin), farSide(support.end - 1));
  const double leverage = -4 * degree * std::log(std::clamp(spread, 1e-8, 1.0));
  const double radiusSquared =
      std::min(square(farthest) + square(kernelSums.reach()) + leverage,
               square(tree.distance(nearest, window.centre) / window.h) + underflowSquared);
  const double radius = window.h * std::sqrt(radiusSquared) * (1 + 1e-15);
  const auto isOutside = [&](std::size_t point) { return tree.distance(point, window.centre) >= radius; };
  return {partitionPointNear(support.begin, nearest, isOutside),
          partitionPointNear(support.end, tree.size(),
                             [&](std::size_t point) { return point <= nearest || !isOutside(point); })};
}

}  // namespace kernreg
