#include "estimators/density/density.hpp"

#include <cmath>

#include "data/linear_binning.hpp"
#include "data/sorted_sample.hpp"
#include "kernels/constants.hpp"
#include "sums/one_pass.hpp"
#include "sums/sweep.hpp"

namespace kernreg {
namespace {

double totalWeight(const Sample& sample) {
  if (sample.w.empty()) return static_cast<double>(sample.rows);
  double total = 0;
  for (const double weight : sample.w) total += weight;
  return total;
}

// Kish's effective size, or the sum of frequencies.
double effectiveSize(const Sample& sample, double total) {
  if (sample.w.empty() || sample.weightType == WeightType::frequency) return total;
  double squares = 0;
  for (const double weight : sample.w) squares += square(weight);
  return square(total) / squares;
}

}  // namespace

double densityBandwidth(const Sample& sample, const Kernel& kernel) {
  const double total = totalWeight(sample);
  const double n = effectiveSize(sample, total);
  const double lower = quantile(sample.x, 0.25, sample.w);
  const double upper = quantile(sample.x, 0.75, sample.w);

  // About a quartile and over the range, so that no offset or unit of x loses digits.
  const double range = sample.xExtent.length();
  const double perRange = range > 0 ? 1 / range : 0;
  Double2 sums{};
  for (std::size_t row = 0; row < sample.rows; ++row) {
    const double z = (sample.x[row] - lower) * perRange;
    sums += (sample.w.empty() ? z : z * sample.w[row]) * Double2{1, z};
  }
  const double variance =
      std::max(0.0, sums[1] / total - square(sums[0] / total)) * (n > 1 ? n / (n - 1) : 1);
  const double deviation = range * std::sqrt(variance);

  // With no spread, any width is as good as another.
  const double spread = upper > lower   ? std::min(deviation, (upper - lower) / 1.34)
                        : deviation > 0 ? deviation
                                        : 1;
  const double gaussian = 0.9 * spread * exponential(-std::log(n) / 5);
  return gaussian * canonicalBandwidth(kernel.envelope()) / canonicalBandwidth(kernelNamed("gaussian"));
}

Estimate densityEstimate(Sample sample, const SmoothOptions& options, Values targets, double h) {
  const Kernel& kernel = options.kernel;
  const SumSpec spec{.kernel = kernel, .direct = options.algorithm == Algorithm::direct};
  const double scale = 1 / (h * totalWeight(sample));

  Estimate estimate;
  estimate.y = Column(targets.size());
  estimate.bandwidths = Column(1, h);
  const Windows windows{targets, estimate.bandwidths};
  const auto sumOver = [&](const Tree& tree) {
    forEachSums(KernelSums(tree, spec), windows, [&](std::size_t i, Range, const LocalSums& sums) {
      const double density = scale * sums.sums[0].weight() * exponential(-0.5 * sums.nearestSquared);
      estimate.y[i] = kernel.canBeNegative() ? density : std::max(density, 0.0);
    });
  };

  if (shouldBin(options, sample.xExtent, h)) {
    Bins bins(sample, options.bins, h);
    sumOver(Tree(bins.x, std::move(bins.masses)));
  } else if (const std::optional<OnePass> pass = OnePass::over(sample, spec, windows)) {
    sumOver(pass->tree());
  } else {
    const SortedSample sorted(std::move(sample));
    sumOver(Tree(sorted.x, sorted.masses()));
  }
  return estimate;
}

}  // namespace kernreg
