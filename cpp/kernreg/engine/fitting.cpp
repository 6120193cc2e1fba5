#include "kernreg/engine/fitting.hpp"

#include <cmath>

#include "kernreg/engine/sweep.hpp"
#include "kernreg/support/ldl.hpp"
#include "kernreg/support/search.hpp"

namespace kernreg {
namespace {

// Quick sums are wrong by a fixed share of their exposure: at most 1e-13, whether from a Gaussian's
// series or from rounding. A fit is within 1e-9 if its pivots are at least this share of it.
constexpr double margin = 1e-4;

// Beyond this many bandwidths squared, a Gaussian's relative weight underflows.
constexpr double underflowSquared = 1416;

bool isGaussian(const Kernel& kernel) {
  return kernel.base == Kernel::Base::gaussian;
}

// Fits a window whose weight is tiny, or lopsided, or too concentrated for its degree. The basis moves
// to the weighted mean of x and cells narrow towards it, so each sum is accurate in relative terms.
class CarefulFitter {
 public:
  CarefulFitter(const Summer& summer, int degree) : summer_(summer), degree_(degree) {}

  LocalFit fit(Window window, std::size_t nearest) const {
    const Tree& tree = summer_.tree();
    const double origin = tree.x()[nearest];
    const double distance = std::abs(origin - window.centre);
    if (isGaussian(summer_.kernel())) window.h = std::max(window.h, 1e-100 * distance);
    Range range = pointsThatMatter(summer_, window, degree_, nearest);

    // Size and rank are judged with |K|, which is K itself unless the kernel goes negative.
    const bool isSigned = summer_.kernel().canBeNegative();
    Summation envelope = summer_.summation();
    envelope.kernel = envelope.kernel.envelope();
    const Summer sizer = isSigned ? Summer(tree, envelope) : summer_;

    LocalSums sizes = sum(sizer, window, range, origin, distance);
    if (!(sizes.sums[0][0] > 0)) return LocalFit(window);
    if (degree_ > 0) {
      const double mean = sizes.sums[1][0] / sizes.sums[0][0];
      const double variance = std::max(0.0, sizes.sums[2][0] / sizes.sums[0][0] - square(mean));
      const double spread = std::sqrt(variance) * sizes.basis.halfWidth / window.h;
      const std::size_t before = range.size();
      if (spread < 0.1) range = pointsThatMatter(summer_, window, degree_, nearest, spread);
      if (square(mean) > variance || range.size() > before) {
        sizes = sum(sizer, window, range, origin + sizes.basis.halfWidth * mean, distance);
      }
    }

    const std::size_t mostDegree = tree.holdsRows() ? range.size() - 1 : degree_;
    return {isSigned ? sum(summer_, window, range, sizes.basis.centre, distance) : sizes,
            static_cast<int>(std::min<std::size_t>(degree_, mostDegree)), leastPivots(sizes)};
  }

 private:
  LocalSums sum(const Summer& summer, Window window, Range range, double origin, double distance) const {
    LocalSums sums(window, summer.basisAt(origin, window.h), 2 * degree_ + 1);
    const bool gaussian = isGaussian(summer.kernel());
    if (gaussian) sums.nearestSquared = square(distance * (1 / window.h));
    summer.add(sums, range, [&](Frame cell) {
      return 4 * cell.halfWidth <= std::abs(cell.centre - origin) &&
             summer.keepsRelativeAccuracy(window, cell);
    });
    return sums;
  }

  // Rank is judged about the window's centre, where the estimate is wanted: a cluster too tight to
  // carry a line that far does not support one.
  Coefficients leastPivots(LocalSums& sizes) const {
    LocalSums aboutCentre(sizes.window, {sizes.window.centre, sizes.basis.halfWidth}, sizes.powers);
    addShiftedMoments(sizes.used(), sizes.basis, aboutCentre.basis, aboutCentre.used());
    Coefficients least{};
    for (int k = 0; k <= degree_; ++k) {
      least[k] = rankTolerance * std::max(aboutCentre.sums[2 * k][0], sizes.sums[2 * k][0]);
    }
    return least;
  }

  const Summer& summer_;
  int degree_;
};

// The neighbour of the nearest point on the other side of x₀.
std::size_t pointAcross(const Tree& tree, double x0, std::size_t nearest) {
  return tree.x()[nearest] < x0 ? std::min(nearest + 1, tree.size() - 1)
                                : std::max<std::size_t>(nearest, 1) - 1;
}

// Whether a fit varies no more than about twice as much as the mean of the rows at a neighbouring x.
bool isSteady(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest) {
  if (!tree.holdsRows()) return true;
  const std::size_t across = pointAcross(tree, fit.window.centre, nearest);
  return fit.leverage(kernel) * std::min(tree.masses()[nearest][0], tree.masses()[across][0]) <= 2;
}

// The empty stretch that holds x₀: at a point, the narrower of the two beside it. 0 beyond the points.
double gapAt(const Tree& tree, double x0, std::size_t nearest) {
  const Extent own = tree.extent(nearest);
  const double before = nearest > 0 ? own.least - tree.extent(nearest - 1).greatest : infinity;
  const double after = nearest + 1 < tree.size() ? tree.extent(nearest + 1).least - own.greatest : infinity;
  const double gap = x0 < own.least ? before : x0 > own.greatest ? after : std::min(before, after);
  return gap < infinity ? gap : 0;
}

// Whether a fit carries the shape of a cluster out into a gap. Many rows make that precise, but not right.
bool overreaches(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest) {
  // Evenly spaced rows lie closer together than this, in standard deviations of the window's x.
  constexpr double wideGap = 1.5;
  if (!(gapAt(tree, fit.window.centre, nearest) > wideGap * fit.spread())) return false;
  // By Cauchy–Schwarz, the most standard deviations of the window's y by which the fit can leave their mean.
  const double swing = std::sqrt(fit.totalWeight() * fit.leverage(kernel) / kernel(0) - 1);
  return swing > 1.5;
}

// Whether a fit misses the rows on both sides, and its window's mean, by more than these differ.
bool overshoots(const Tree& tree, const LocalFit& fit, std::size_t nearest) {
  if (!tree.holdsRows()) return false;
  const Pair near = tree.masses()[nearest];
  const Pair far = tree.masses()[pointAcross(tree, fit.window.centre, nearest)];
  const auto [low, high] = std::minmax({fit.mean(), near[1] / near[0], far[1] / far[0]});
  // The fit's own rounding is no overshoot.
  const double allowed = high - low + 1e-9;
  return fit.estimate() < low - allowed || fit.estimate() > high + allowed;
}

bool keepsDegree(const Tree& tree, const LocalModel& model, const LocalFit& fit, std::size_t nearest) {
  // A line is what bridges a gap, so it goes only if a heavy cluster has tilted it away from the other side.
  if (fit.degree == 1)
    return !(overreaches(tree, model.kernel, fit, nearest) && overshoots(tree, fit, nearest));
  return isSteady(tree, model.kernel, fit, nearest) && !overreaches(tree, model.kernel, fit, nearest);
}

}  // namespace

Range pointsThatMatter(const Summer& summer, Window window, int degree, std::size_t nearest, double spread) {
  const Range near{nearest, nearest + 1};
  if (!isGaussian(summer.kernel())) return summer.pointsIn(window, near);

  // The fit rests on the degree + 1 nearest points, however light they are.
  const Tree& tree = summer.tree();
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
      std::min(square(farthest) + square(summer.reach()) + leverage,
               square(tree.distance(nearest, window.centre) / window.h) + underflowSquared);
  const double radius = window.h * std::sqrt(radiusSquared) * (1 + 1e-15);
  const auto isOutside = [&](std::size_t point) { return tree.distance(point, window.centre) >= radius; };
  return {partitionPointNear(support.begin, nearest, isOutside),
          partitionPointNear(support.end, tree.size(),
                             [&](std::size_t point) { return point <= nearest || !isOutside(point); })};
}

void forEachFit(const Tree& tree, const LocalModel& model, const Windows& windows, FitVisitor visit) {
  const Summer summer(tree, model.summation());
  const CarefulFitter careful(summer, model.degree);
  const bool gaussian = isGaussian(model.kernel);
  std::size_t nearest = 0;

  const auto visitIfSteady = [&](std::size_t i, const LocalFit& fit) {
    if (fit.degree > model.steadyDegree) {
      nearest = tree.nearest(fit.window.centre, nearest);
      if (!keepsDegree(tree, model, fit, nearest)) {
        LocalModel lower = model;
        lower.degree = fit.degree - 1;
        visit(i, fitAt(tree, lower, fit.window));
        return;
      }
    }
    visit(i, fit);
  };

  forEachSums(summer, windows, [&](std::size_t i, Range range, const LocalSums& sums) {
    const Window window = sums.window;
    bool empty = gaussian ? tree.size() == 0 : range.size() == 0;
    if (!empty && model.farthestRow < infinity) {
      nearest = tree.nearest(window.centre, nearest);
      empty = tree.distance(nearest, window.centre) > model.farthestRow * window.h;
    }
    if (empty) {
      visit(i, LocalFit(window));
      return;
    }

    Coefficients leastPivot;
    for (int k = 0; k <= model.degree; ++k) {
      // Off-centre rows cancel in the solve, the more so the higher the power.
      leastPivot[k] = margin * (sums.exposure + (1 << 2 * k) * std::abs(sums.sums[2 * k][0]));
    }
    if (const LocalFit quick(sums, model.degree, leastPivot); quick.degree == model.degree) {
      visitIfSteady(i, quick);
      return;
    }
    nearest = tree.nearest(window.centre, nearest);
    LocalFit fit = careful.fit(window, nearest);
    fit.resolved = tree.holdsRows();
    visitIfSteady(i, fit);
  });
}

LocalFit fitAt(const Tree& tree, const LocalModel& model, Window window) {
  LocalFit result;
  forEachFit(tree, model, {{&window.centre, 1}, {&window.h, 1}},
             [&](std::size_t, const LocalFit& fit) { result = fit; });
  return result;
}

Column unitWeights(const LocalFit& fit, const Kernel& kernel, const Coefficients& polynomial, Values x) {
  const auto [centre, h] = fit.window;
  const double reach = kernel.isCompact() ? kernel.edge
                       : kernel.base == Kernel::Base::gaussian
                           ? std::sqrt(fit.nearestSquared + underflowSquared) * (1 + 1e-15)
                           : infinity;
  Column weights(x.size(), 0);
  if (fit.degree < 0) return weights;
  forEachWeight(kernel, fit.window, fit.nearestSquared, x, rangeWithin(x, centre, reach * h),
                [&](std::size_t first, Values run) {
                  for (std::size_t i = 0; i < run.size(); ++i)
                    weights[first + i] = run[i] * fit.evaluate(polynomial, x[first + i]);
                });
  return weights;
}

}  // namespace kernreg
