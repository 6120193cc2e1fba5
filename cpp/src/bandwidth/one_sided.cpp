// One-sided cross-validation: each row is predicted by a line fitted to the rows of smaller x.

#include <cmath>

#include "bandwidth/asymptotics.hpp"
#include "bandwidth/selectors.hpp"
#include "inference/fit_statistics.hpp"

namespace kernreg {
namespace {

// Fewer points than this give too wild a line to judge by.
constexpr std::size_t firstPredicted = 4;
// A one-sided window starts right beside its target, so it feels the merging of rows more than most.
constexpr double finerBins = 2;

LocalFit fitToEarlier(const KernelSums& kernelSums, std::size_t point, double b, Range& range) {
  const Values x = kernelSums.tree().x();
  const Window window{x[point], b};
  const double nearest = (x[point] - x[point - 1]) / b;
  const bool gaussian = kernelSums.kernel().isGaussian();

  LocalSums sums(window, kernelSums.basisAt(x[point - 1], b), 3);
  sums.nearestSquared = gaussian ? square(nearest) : 0;
  range = kernelSums.pointsWithin(window.centre,
                                  b * std::sqrt(sums.nearestSquared + square(kernelSums.reach())), range);
  // No cell may overhang the target.
  kernelSums.add(sums, {range.begin, point}, [&](Frame cell) {
    return cell.max() < (x[point - 1] + x[point]) / 2 &&
           cell.halfWidth * nearest <= kernelSums.widestCell() * b;
  });
  return {sums,
          1,
          {0, 1e-12 * std::max(sums.sums[2].weight(),
                               sums.sums[0].weight() * square(nearest * b / sums.basis.halfWidth))}};
}

Score scoreAt(const BandwidthProblem& problem, Trial trial) {
  const Buffer<Point> points = problem.rows.distinct(trial.width, trial.tolerated);
  const Column x = xOf(points);
  const Tree tree = treeOf(points, x);
  const KernelSums kernelSums(
      tree, {.kernel = problem.smoother.kernel, .highestPower = 2, .tolerance = trial.tolerance()});
  // A merged point's scatter is kept even if it is skipped, so that all resolutions sum the same rows.
  const bool merged = points.size() < problem.tree.size();
  double squares = 0;
  double weight = 0;
  double df = 0;
  Range range;
  for (std::size_t i = merged ? 0 : firstPredicted; i < points.size(); ++i) {
    squares += points[i].scatter;
    weight += points[i].weight * (i < firstPredicted ? std::max(0.0, 1 - 1 / points[i].count) : 1);
    if (i < firstPredicted) continue;
    const LocalFit fit = fitToEarlier(kernelSums, i, trial.h, range);
    if (fit.degree < 0) return {infinity, infinity};
    squares += points[i].weight * square(points[i].y - fit.estimate());
    df += std::min(points[i].weight / fit.totalWeight(), 1.0);
  }
  return {logMeanSquare(squares / weight), boundOnLogMeanSquare(problem.rows, 4 * df)};
}

}  // namespace

Selection oneSidedCv(const BandwidthProblem& problem) {
  const LocalSmoother& smoother = problem.smoother;
  if (smoother.degree > 1 || smoother.derivative > 0 || smoother.kernel.canBeNegative()) {
    problem.refuse("is defined for the curve itself, at degree 0 or 1, with a named second-order kernel");
  }
  problem.require(firstPredicted + 2);

  // However wide the window, the first points must stay a small share of them all.
  const double widest = problem.rows.spacing() * problem.tree.size() / 200;
  const auto score = [&](Trial trial) {
    trial.width = std::min(trial.width / finerBins, widest);
    return scoreAt(problem, trial);
  };
  Selection selection = minimiseCriterion(score, problem.plan());

  // The ratio of the two estimators' optimal bandwidths does not depend on the data.
  const double rescaling = EquivalentKernel(smoother.kernel, 1, 0).optimalBandwidth(1, 1) /
                           EquivalentKernel(smoother.kernel, 1, 0, true).optimalBandwidth(1, 1);
  selection.bandwidth *= rescaling;
  for (double& h : selection.bandwidths) h *= rescaling;
  return inSquaredUnits(std::move(selection), problem);
}

}  // namespace kernreg
