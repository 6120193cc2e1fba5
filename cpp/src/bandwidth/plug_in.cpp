// The selectors that put estimates into the formula for the optimal bandwidth. They measure x in units of
// its range, so no power of it overflows.

#include <cmath>
#include <numbers>

#include "bandwidth/asymptotics.hpp"
#include "bandwidth/polynomial.hpp"
#include "bandwidth/selectors.hpp"
#include "inference/standard_error.hpp"
#include "local/bandwidth_floor.hpp"

namespace kernreg {
namespace {

// Bins this small a share of the range, or of a bandwidth, change no estimate here.
constexpr double binsInRange = 4000;
constexpr double binsInBandwidth = 16;

// The constants of Ruppert, Sheather and Wand.
constexpr double trimmedShare = 0.01;
constexpr double ignoredEdge = 0.05;
constexpr int maxBlocks = 5;
constexpr double rowsPerBlock = 20;

// Distinct x on [0, 1].
struct UnitData {
  explicit UnitData(Buffer<Point> given) : points(std::move(given)), range(points.back().x - points[0].x) {
    const double origin = points[0].x;
    for (Point& point : points) {
      point.x = (point.x - origin) / range;
      count += point.count;
      weight += point.weight;
    }
    points = mergePoints(points, 0);
  }

  Buffer<Point> points;
  double range;
  double count = 0;
  double weight = 0;
};

// The observations from the `begin`-th to the `end`-th. Ties that straddle a cut are shared, which keeps
// the order of the rows out of it.
Buffer<Point> ranked(Points points, double begin, double end) {
  Buffer<Point> kept(points.size());
  std::size_t size = 0;
  double before = 0;
  for (Point point : points) {
    const double share = (std::min(before + point.count, end) - std::max(before, begin)) / point.count;
    before += point.count;
    if (share < 1e-9) continue;
    for (double* amount : {&point.weight, &point.count, &point.scatter, &point.designWeight})
      *amount *= share;
    kept[size++] = point;
  }
  kept.truncate(size);
  return kept;
}

Buffer<Point> formulaPoints(const BandwidthProblem& problem) {
  if (problem.smoother.kernel.base == Kernel::Base::function) problem.refuse("needs a named kernel");
  const Values x = problem.tree.x();
  const double bulk = 2 * interquartileRangeOfSorted(x);
  return problem.rows.distinct(x.size() > binsInRange ? bulk / binsInRange : 0, bulk / 100);
}

// Quartics on the number of blocks that Mallows' Cp prefers.
PolynomialSums blockedQuartics(const UnitData& data) {
  const int limit = static_cast<int>(std::clamp<double>(data.count / rowsPerBlock + 1e-9, 1, maxBlocks));
  PolynomialSums best;
  double variance = 0;
  double minCp = infinity;
  for (int blocks = limit; blocks >= 1; --blocks) {
    const double size = std::floor(data.count / blocks + 1e-9);
    PolynomialSums sums;
    for (int block = 0; block < blocks; ++block) {
      const Buffer<Point> part =
          ranked(data.points, block * size, block + 1 < blocks ? (block + 1) * size : infinity);
      addPolynomial(sums, part, 4, {2, 4});
    }
    if (blocks == limit) variance = sums.squares / (data.count - sums.terms);
    if (const double cp = sums.squares + 2 * sums.terms * variance; !(cp > minCp)) {
      minCp = cp;
      best = sums;
    }
  }
  return best;
}

// Gaussian fits at the data, with their variances for noise of variance 1/w. Where rows are sparse a pilot's
// window is widened, or one wild fit would decide.
void forEachPilotFit(const UnitData& data, const Tree& tree, int degree, double h,
                     FunctionRef<void(const Point&, const LocalFit&, double)> visit) {
  const LocalSmoother smoother{kernelNamed("gaussian"), degree};
  h = h < 1e3 ? h : 1e3;
  const Buffer<Point> points = mergePoints(data.points, data.count > binsInRange ? h / binsInBandwidth : 0);
  const Column x = xOf(points);
  const Column bandwidths = degree > 1 ? widenWhereSparse(tree, smoother, {x, {&h, 1}}) : Column(1, h);
  forEachFitAndError(
      tree, tree, smoother, {x, bandwidths},
      [&](std::size_t i, const LocalFit& fit, double error) { visit(points[i], fit, square(error)); });
}

}  // namespace

Selection ruleOfThumb(const BandwidthProblem& problem) {
  problem.require(3);
  const UnitData data(formulaPoints(problem));
  const LocalSmoother& smoother = problem.smoother;
  const EquivalentKernel equivalent(smoother.kernel, smoother.degree, smoother.derivative);
  const int order = equivalent.order();
  problem.require(order + 1);

  PolynomialSums sums;
  addPolynomial(sums, data.points, order + 2, {order, order});
  if (data.count <= sums.terms)
    problem.refuse("needs more rows than its pilot polynomial has terms", ErrorCode::tooFewRows);
  const double noise = sums.squares / (data.count - sums.terms) / data.weight;
  return problem.limited(data.range * equivalent.optimalBandwidth(noise, sums.products / data.weight));
}

Selection directPlugIn(const BandwidthProblem& problem) {
  using std::numbers::inv_sqrtpi, std::numbers::sqrt2, std::numbers::sqrt3;
  const LocalSmoother& smoother = problem.smoother;
  if (smoother.degree > 1 || smoother.derivative > 0 || smoother.kernel.order() > 2) {
    problem.refuse("is defined for the curve itself, at degree 0 or 1, with a second-order kernel");
  }
  problem.require(6);
  const Buffer<Point> all = formulaPoints(problem);
  const double trimmed = std::floor(trimmedShare * problem.rows.count());
  Buffer<Point> kept = ranked(all, trimmed, problem.rows.count() - trimmed);
  const UnitData data(kept.size() >= 6 ? std::move(kept) : all.copy());
  const Column x = xOf(data.points);
  const Tree tree = treeOf(data.points, x);

  // σ²/n and ∫m″m⁗f from the quartics give the bandwidth for ∫m″²f,
  const PolynomialSums quartics = blockedQuartics(data);
  const double roughNoise = quartics.squares / (data.count - quartics.terms) / data.weight;
  const double theta24 = quartics.products / data.weight;
  const double g = root((theta24 < 0 ? 3.0 / 8 : 15.0 / 16) * inv_sqrtpi * roughNoise / std::abs(theta24), 7);
  double theta22 = 0;
  forEachPilotFit(data, tree, 3, g, [&](const Point& point, const LocalFit& fit, double) {
    const bool inside = point.x >= ignoredEdge - 1e-9 && point.x <= 1 - ignoredEdge + 1e-9;
    if (inside && fit.degree >= 2) theta22 += point.weight * square(fit.estimate(2)) / data.weight;
  });

  // and that gives the bandwidth for σ².
  constexpr double constant = 4 * (0.5 + 2 * sqrt2 - 4 / sqrt3) * inv_sqrtpi / sqrt2;
  const Kernel& gaussian = kernelNamed("gaussian");
  double squares = 0;
  double residualDf = data.count;
  forEachPilotFit(data, tree, 1, root(constant * square(roughNoise / theta22), 9),
                  [&](const Point& point, const LocalFit& fit, double variance) {
                    squares += point.scatter + point.weight * square(point.y - fit.estimate());
                    residualDf += point.weight * (variance - 2 * fit.leverage(gaussian));
                  });

  const double noise = residualDf > 1e-6 ? squares / residualDf / data.weight : roughNoise;
  return problem.limited(data.range *
                         EquivalentKernel(smoother.kernel, 1, 0).optimalBandwidth(noise, theta22));
}

}  // namespace kernreg
