#include "inference/calibration.hpp"

#include <cmath>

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
  const Values x = variances.tree().x();
  const double widthPerH = kernelSpread(kernel) / binsPerSpread;
  // Memory that is never written costs nothing.
  NoiseBins bins{Column(x.size()), Column(x.size())};
  std::size_t count = 0;
  for (std::size_t begin = 0, end = 0; begin < x.size(); begin = end) {
    const double width =
        std::min(widthPerH * bandwidthsAt(x.subspan(begin, 1))[0], variances.tree().length() / 32);
    end = binEnd(x, begin, {.maxWidth = width});
    bins.x[count] = Frame::around(x[begin], x[end - 1]).centre;
    bins.sd[count] =
        std::sqrt(totalWeight(variances.tree(), {begin, end}) * variances.factorAt(bins.x[count]));
    ++count;
  }
  bins.x.truncate(count);
  return bins;
}

double reachOf(const Kernel& kernel) {
  if (kernel.isGaussian()) return gaussianReach;
  return kernel.isCompact() ? 1 : infinity;
}

}  // namespace

Calibration calibrate(const Tree& tree, const Variances& variances, const LocalSmoother& smoother,
                      BandwidthsAt bandwidthsAt, const IntervalOptions& options, double residualDf) {
  if (!TubeWalk::isNeededFor(options)) return {TubeWalk(0, options).criticalValue(residualDf), {}, {}};
  NoiseBins bins = noiseBins(variances, smoother.kernel, bandwidthsAt);
  TubeWalk walk(bins.x.size(), options);
  Column ratios(bins.x.size(), 1);
  smoother.forEachFit(tree, {bins.x, bandwidthsAt(bins.x)}, [&](std::size_t i, const LocalFit& fit) {
    if (fit.degree < smoother.derivative) return;
    const Range range = rangeWithin(bins.x, fit.window.centre, reachOf(smoother.kernel) * fit.window.h);
    Column weights = unitWeights(fit, smoother.kernel, kernelInBasis(fit, smoother.derivative),
                                 Values(bins.x).subspan(range.begin, range.size()));
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] *= bins.sd[range.begin + k];
    ratios[i] = walk.step(range.begin, std::move(weights));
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
