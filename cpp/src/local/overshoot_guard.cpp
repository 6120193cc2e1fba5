#include "local/overshoot_guard.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg {
namespace {

// How far an estimate may leave the range of y, as a share of it: anywhere, and in a wide gap,
constexpr double maxOvershoot = 0.25;
constexpr double maxInGap = 0.08;
// which is this many times the usual one.
constexpr double wideGapRatio = 8;

// The neighbour of the nearest point on the other side of x₀.
std::size_t pointAcross(const Tree& tree, double x0, std::size_t nearest) {
  return tree.x()[nearest] < x0 ? std::min(nearest + 1, tree.size() - 1)
                                : std::max<std::size_t>(nearest, 1) - 1;
}

// Whether a fit varies no more than about twice as much as the mean of the rows at a neighbouring x.
bool isStable(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest) {
  if (!tree.holdsRows()) return true;
  const std::size_t across = pointAcross(tree, fit.window.centre, nearest);
  return fit.leverage(kernel) * std::min(tree.masses()[nearest].weight(), tree.masses()[across].weight()) <=
         2;
}

// The empty stretch that holds x₀: at a point, the narrower of the two beside it. 0 beyond the points.
double gapAt(const Tree& tree, double x0, std::size_t nearest) {
  const Extent own = tree.extent(nearest);
  const double before = nearest > 0 ? own.min - tree.extent(nearest - 1).max : infinity;
  const double after = nearest + 1 < tree.size() ? tree.extent(nearest + 1).min - own.max : infinity;
  const double gap = x0 < own.min ? before : x0 > own.max ? after : std::min(before, after);
  return gap < infinity ? gap : 0;
}

// Whether a fit carries the shape of a cluster out into a gap. Many rows make that precise, but not right.
bool extrapolatesIntoGap(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest) {
  // Evenly spaced rows lie closer together than this, in standard deviations of the window's x.
  constexpr double wideGap = 1.5;
  if (!(gapAt(tree, fit.window.centre, nearest) > wideGap * fit.spread())) return false;
  // By Cauchy–Schwarz, the most standard deviations of the window's y by which the fit can leave their mean.
  const double swing = std::sqrt(fit.totalWeight() * fit.leverage(kernel) / kernel(0) - 1);
  return swing > 1.5;
}

// Whether a fit misses the rows on both sides, and its window's mean, by more than these differ.
bool missesBothSides(const Tree& tree, const LocalFit& fit, std::size_t nearest) {
  if (!tree.holdsRows()) return false;
  const Mass near = tree.masses()[nearest];
  const Mass far = tree.masses()[pointAcross(tree, fit.window.centre, nearest)];
  const auto [low, high] = std::minmax({fit.mean(), near.meanY(), far.meanY()});
  // The fit's own rounding is no overshoot.
  const double allowed = high - low + 1e-9;
  return fit.estimate() < low - allowed || fit.estimate() > high + allowed;
}

// Whether a fit may keep its degree. `nearest` is its centre's nearest point.
bool keepsDegree(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest) {
  // A line is what bridges a gap, so it goes only if a heavy cluster has tilted it away from the other side.
  if (fit.degree == 1)
    return !(extrapolatesIntoGap(tree, kernel, fit, nearest) && missesBothSides(tree, fit, nearest));
  // A small overshoot is flattened, which changes the curve less.
  const double overshoot = std::abs(overshootOf(tree, fit.window.centre, fit.estimate()));
  if (overshoot > 0 && overshoot > maxOvershoot * tree.yExtent().length()) return false;
  return isStable(tree, kernel, fit, nearest) && !extrapolatesIntoGap(tree, kernel, fit, nearest);
}

}  // namespace

double overshootOf(const Tree& tree, double x0, double estimate) {
  const Values x = tree.x();
  if (!tree.holdsRows() || x.empty() || x0 < x.front() || x0 > x.back()) return 0;
  const Extent y = tree.yExtent();
  // The fit's own rounding is no overshoot.
  const auto excessOver = [&](double share) { return y.excessOf(estimate, share * y.length() + 1e-9); };
  if (!(std::abs(excessOver(maxInGap)) > 0)) return 0;
  // A true peak may well lie between two of a few rows, but nothing vouches for one in a wide gap.
  const double usualGap = 2 * interquartileRangeOfSorted(x) / static_cast<double>(x.size());
  return excessOver(gapAt(tree, x0, tree.nearest(x0)) > wideGapRatio * usualGap ? maxInGap : maxOvershoot);
}

void forEachGuardedFit(const Tree& tree, const LocalModel& model, int derivative, const Windows& windows,
                       FitVisitor visit) {
  std::size_t nearest = 0;
  forEachFit(tree, model, windows, [&](std::size_t i, const LocalFit& fit) {
    if (fit.degree <= derivative) return visit(i, fit);
    const Window window = fit.window;
    nearest = tree.nearest(window.centre, nearest);
    if (!keepsDegree(tree, model.kernel, fit, nearest)) {
      LocalModel lower = model;
      lower.degree = fit.degree - 1;
      return forEachGuardedFit(tree, lower, derivative, {{&window.centre, 1}, {&window.h, 1}},
                               [&](std::size_t, const LocalFit& lowered) { visit(i, lowered); });
    }
    const double overshoot = derivative == 0 ? overshootOf(tree, window.centre, fit.estimate()) : 0;
    if (overshoot == 0) return visit(i, fit);
    visit(i, fit.shrunkToMean(overshoot / (fit.estimate() - fit.mean())));
  });
}

}  // namespace kernreg
