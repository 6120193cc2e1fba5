#include "inference/calibration.hpp"

#include <cmath>

#include "inference/tube.hpp"
#include "inference/tube_walk.hpp"
#include "kernels/constants.hpp"
#include "numerics/progress.hpp"
#include "numerics/search.hpp"

namespace kernreg {
namespace {

// Bins to one standard deviation of the kernel. The rows of a bin have nearly the same weight in any fit.
constexpr double binsPerSpread = 5;
// A Gaussian's weights past this many bandwidths turn no angle.
constexpr double gaussianReach = 6;

// The middle of each bin, and the standard deviation of its Σwy.
struct NoiseBins {
  Column x;
  Column sd;
};

double totalWeight(const Tree& tree, Range range) {
  double total = 0;
  const auto addPoints = [&](Range points) {
    for (std::size_t i = points.begin; i < points.end; ++i) total += tree.masses()[i].weight();
  };
  tree.visit(range, {1, false, [](Frame) { return true; },
                     [&](Frame, std::span<const Mass> moments) { total += moments[0].weight(); }, addPoints});
  return total;
}

NoiseBins noiseBins(const Variances& variances, const Kernel& kernel, BandwidthsAt bandwidthsAt) {
  const Tree& tree = variances.tree();
  const Range own = tree.ownPoints();
  const Values x = tree.x().first(own.end);
  const double length = tree.circle() ? tree.circle()->period : tree.length();
  const double widthPerH = kernelSpread(kernel) / binsPerSpread;
  // Memory that is never written costs nothing.
  NoiseBins bins{Column(x.size()), Column(x.size())};
  std::size_t count = 0;
  for (std::size_t begin = own.begin, end = 0; begin < x.size(); begin = end) {
    const double width = std::min(widthPerH * bandwidthsAt(x.subspan(begin, 1))[0], length / 32);
    end = binEnd(x, begin, {.maxWidth = width});
    bins.x[count] = Frame::around(x[begin], x[end - 1]).centre;
    bins.sd[count] = std::sqrt(totalWeight(tree, {begin, end}) * variances.factorAt(bins.x[count]));
    ++count;
  }
  bins.x.truncate(count);
  return bins;
}

double reachOf(const Kernel& kernel) {
  if (kernel.isGaussian()) return gaussianReach;
  return kernel.isCompact() ? 1 : infinity;
}

// The weights in a fit of rows of weight 1 at some increasing x of a tree, and the first x that has any.
std::pair<std::size_t, Column> weightsNear(const LocalFit& fit, const LocalSmoother& smoother, Values x,
                                           const Tree& tree) {
  const Coefficients g = kernelInBasis(fit, smoother.derivative);
  const double reach = reachOf(smoother.kernel) * fit.window.h;
  if (const std::optional<Circle>& circle = tree.circle()) {
    const double offset = std::abs(fit.window.centre - (circle->start + circle->period / 2));
    if (offset + reach > circle->period / 2)
      return {0, weightsWithCopies(fit, smoother.kernel, g, x, circle)};
  }
  const Range range = rangeWithin(x, fit.window.centre, reach);
  return {range.begin, unitWeights(fit, smoother.kernel, g, x.subspan(range.begin, range.size()))};
}

// A window that goes right round a circle holds copies of a row, whose noise the tree takes to be
// independent. This is the true variance over that one.
double overlapRatio(const LocalFit& fit, const LocalSmoother& smoother, const NoiseBins& bins,
                    const Circle& circle) {
  if (2 * reachOf(smoother.kernel) * fit.window.h <= circle.period) return 1;
  const Column weights =
      unitWeights(fit, smoother.kernel, kernelInBasis(fit, smoother.derivative), circle.unrolled(bins.x));
  double together = 0;
  double apart = 0;
  for (std::size_t bin = 0; bin < bins.x.size(); ++bin) {
    double sum = 0;
    for (std::size_t copy = bin; copy < weights.size(); copy += bins.x.size()) {
      sum += weights[copy];
      apart += square(weights[copy] * bins.sd[bin]);
    }
    together += square(sum * bins.sd[bin]);
  }
  return apart > 0 ? together / apart : 1;
}

}  // namespace

Calibration calibrate(const Tree& tree, const Variances& variances, const Pilot& pilot,
                      const LocalSmoother& smoother, BandwidthsAt bandwidthsAt,
                      const IntervalOptions& options, double residualDf) {
  const bool walks = TubeWalk::isNeededFor(options);
  const std::optional<Circle>& circle = tree.circle();
  if (!walks && !circle && !pilot.hasClusters())
    return {TubeWalk(0, options).criticalValue(residualDf), {}, {}};
  NoiseBins bins = noiseBins(variances, smoother.kernel, bandwidthsAt);
  const PooledPoints ofPilot = pilot.hasClusters() ? pilot.bins() : PooledPoints();
  TubeWalk walk(bins.x.size(), options);
  Column ratios(bins.x.size(), 1);
  smoother.forEachFit(tree, {bins.x, bandwidthsAt(bins.x)}, [&](std::size_t i, const LocalFit& fit) {
    if (fit.degree < smoother.derivative) return;
    if (walks) {
      auto [first, weights] = weightsNear(fit, smoother, bins.x, tree);
      for (std::size_t k = 0; k < weights.size(); ++k) weights[k] *= bins.sd[first + k];
      ratios[i] = walk.step(first, std::move(weights));
    }
    if (pilot.hasClusters()) {
      auto [first, weights] = weightsNear(fit, smoother, ofPilot.x, tree);
      for (std::size_t k = 0; k < weights.size(); ++k) weights[k] *= ofPilot.masses[first + k].weight();
      const Pilot::ClusterEffect effect = pilot.clusterEffect(first, weights);
      ratios[i] = effect.varianceRatio * studentWidening(options.level, effect.df, residualDf);
    }
    if (circle) ratios[i] *= overlapRatio(fit, smoother, bins, *circle);
    if (i % 1024 == 1023) reportProgress(static_cast<double>(i) / bins.x.size());
  });
  return {walk.criticalValue(residualDf), std::move(bins.x), std::move(ratios)};
}

double Calibration::varianceRatioAt(double x0) const {
  if (x.empty()) return 1;
  const std::size_t right =
      partitionPoint(std::size_t{0}, x.size() - 1, [&](std::size_t i) { return x[i] < x0; });
  if (right == 0 || x0 >= x[right]) return varianceRatios[right];
  return mix(varianceRatios[right - 1], varianceRatios[right],
             (x0 - x[right - 1]) / (x[right] - x[right - 1]));
}

}  // namespace kernreg
