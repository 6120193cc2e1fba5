#include "estimators/spline/posterior.hpp"

#include <cmath>

namespace kernreg {
namespace {

// The knots, with a point of no weight at each target that falls between them. The filter then answers the
// targets as it passes.
struct FilterGrid {
  FilterGrid(const SplinePoints& points, Values targets)
      : x(points.x.size() + targets.size()), masses(x.size()), firstTarget(x.size() + 1) {
    const Extent extent{points.x.front(), points.x.back()};
    std::size_t size = 0;
    std::size_t point = 0;
    std::size_t target = 0;
    const auto nextTarget = [&] {
      return target < targets.size() ? std::clamp(targets[target], extent.min, extent.max) : infinity;
    };
    for (double last = -infinity; last < extent.max; last = x[size++]) {
      x[size] = std::min(points.x[point], nextTarget());
      masses[size] = x[size] == points.x[point] ? points.masses[point++] : Mass{};
      firstTarget[size] = target;
      while (nextTarget() == x[size]) ++target;
    }
    firstTarget[size] = target;
    x.truncate(size);
  }

  Column x;
  Buffer<Mass> masses;
  Indices firstTarget;
};

struct Normal {
  double mean;
  double variance;
};

// Of the curve or its slope this far `beyond` a point, given all the rows' information there.
Normal extrapolated(const InformationState<double>& all, double beyond, double lambda, int derivative) {
  const double drift = std::abs(beyond) / lambda;
  if (derivative == 1) return {all.slope / all.determinant, all.a / all.determinant + drift};
  return {(all.value + beyond * all.slope) / all.determinant,
          (all.c - beyond * (2 * all.b - beyond * all.a)) / all.determinant + drift * square(beyond) / 3};
}

}  // namespace

SplinePosterior posteriorAt(const SplinePoints& points, double lambda, int derivative, Values targets,
                            bool withVariances) {
  const FilterGrid grid(points, targets);
  SplinePosterior posterior{Column(targets.size()), Column(withVariances ? targets.size() : 0), {}};
  filterSpline({grid.x, grid.masses, points.range}, lambda, [&](std::size_t i, InformationState<double> all) {
    // One distinct x says nothing of the slope, which is then held at 0.
    if (grid.x.size() == 1) all.c = 1;
    posterior.totals.add(grid.masses[i], all);
    all.observe(grid.masses[i].weight(), grid.masses[i].weightedY());
    for (std::size_t target = grid.firstTarget[i]; target < grid.firstTarget[i + 1]; ++target) {
      const Normal found =
          extrapolated(all, (targets[target] - grid.x[i]) / points.range, lambda, derivative);
      posterior.means[target] = found.mean;
      if (withVariances) posterior.variances[target] = found.variance;
    }
  });
  return posterior;
}

// The posterior covariance is symmetric, so these are the curve that a unit of Σwy at x₀ alone would give.
Column unitWeightsAt(const SplinePoints& points, double lambda, double x0) {
  if (points.x.size() == 1) return {1, 1 / points.masses[0].weight()};
  const std::size_t place = std::ranges::lower_bound(points.x, x0) - points.x.begin();
  const std::size_t added = place < points.x.size() && points.x[place] == x0 ? 0 : 1;
  Column x(points.x.size() + added, x0);
  Buffer<Mass> masses(x.size(), Mass{});
  for (std::size_t knot = 0; knot < points.x.size(); ++knot) {
    const std::size_t i = knot < place ? knot : knot + added;
    x[i] = points.x[knot];
    masses[i] = Mass(points.masses[knot].weight(), 0);
  }
  masses[place] += Mass(0, 1);
  return posteriorAt({x, masses, points.range}, lambda, 0, points.x, false).means;
}

Column leaveOneOutFits(const SplinePoints& points, double lambda) {
  Column fits(points.x.size());
  filterSpline(points, lambda, [&](std::size_t i, const InformationState<double>& others) {
    fits[i] = others.value / others.determinant;
  });
  return fits;
}

}  // namespace kernreg
