#include "estimators/density/density.hpp"

#include <cmath>

#include "data/linear_binning.hpp"
#include "kernels/constants.hpp"
#include "numerics/error.hpp"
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

// Silverman's rule of thumb, 0.9 min(sd, IQR/1.34) n^(−1/5), converted to the kernel's own scale.
double silvermanBandwidth(const Sample& sample, const Kernel& kernel) {
  const double total = totalWeight(sample);
  const double n = effectiveSize(sample, total);
  const double lower = quantile(sample.x, 0.25, sample.w);
  const double upper = quantile(sample.x, 0.75, sample.w);

  // About a quartile and over the range, so that no offset or unit of x loses digits.
  const double range = sample.xExtent.length();
  const double perRange = range > 0 ? 1 / range : 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t row = 0; row < sample.rows; ++row) {
    const double z = (sample.x[row] - lower) * perRange;
    const double weighted = sample.w.empty() ? z : z * sample.w[row];
    sum += weighted;
    squares += weighted * z;
  }
  const double variance = std::max(0.0, squares / total - square(sum / total)) * (n > 1 ? n / (n - 1) : 1);
  const double deviation = range * std::sqrt(variance);

  // With no spread, any width is as good as another.
  const double spread = upper > lower   ? std::min(deviation, (upper - lower) / 1.34)
                        : deviation > 0 ? deviation
                                        : 1;
  const double gaussian = 0.9 * spread * exponential(-std::log(n) / 5);
  return gaussian * canonicalBandwidth(kernel.envelope()) / canonicalBandwidth(kernelNamed("gaussian"));
}

struct DensityOptions {
  Kernel kernel;
  double bandwidth;
  Algorithm algorithm;
  std::optional<int> bins;
  bool hasFixedGrid;
};

class Density final : public Estimator {
 public:
  Density(const DensityOptions& options, PreparedSample& data)
      : Estimator(data), options_(options), totalWeight_(totalWeight(*data.unsorted())) {}

  // It runs past the data, to take in the tails.
  Extent domain() override {
    return {data_.facts().xExtent.min - tail(), data_.facts().xExtent.max + tail()};
  }

  Estimate fit(Targets targets) override {
    Estimate estimate;
    estimate.bandwidths = Column(1, options_.bandwidth);
    estimate.y = densityIn({targets.x, estimate.bandwidths});
    if (options_.hasFixedGrid && targets.x[1] - targets.x[0] > tail()) {
      estimate.warnings.push_back(message({"The grid is too coarse for the bandwidth, ", options_.bandwidth,
                                           ", and may miss peaks. Give more points, or at."}));
    }
    return estimate;
  }

 private:
  double tail() const { return options_.bandwidth * (options_.kernel.isCompact() ? 1 : 3); }
  SumSpec spec() const {
    return {.kernel = options_.kernel, .direct = options_.algorithm == Algorithm::direct};
  }

  Column densityIn(const Windows& windows) {
    const Sample* rows = data_.unsorted();
    const auto count = binCount(data_.facts().xExtent, options_.bandwidth, options_.bins);
    if (options_.algorithm == Algorithm::binned && count) {
      LinearBins bins = rows != nullptr ? LinearBins(*rows, *count) : LinearBins(data_.sorted(), *count);
      return sumOver(Tree(bins.x, std::move(bins.masses)), windows);
    }
    if (rows != nullptr) {
      if (const std::optional<OnePass> pass = OnePass::over(*rows, spec(), windows))
        return sumOver(pass->tree(), windows);
    }
    return sumOver(data_.tree(), windows);
  }

  Column sumOver(const Tree& tree, const Windows& windows) const {
    const double scale = 1 / (options_.bandwidth * totalWeight_);
    Column densities(windows.size());
    forEachSums(KernelSums(tree, spec()), windows, [&](std::size_t i, Range, const LocalSums& sums) {
      const double density = scale * sums.sums[0].weight() * exponential(-0.5 * sums.nearestSquared);
      densities[i] = options_.kernel.canBeNegative() ? density : std::max(density, 0.0);
    });
    return densities;
  }

  DensityOptions options_;
  double totalWeight_;
};

}  // namespace

EstimatorPointer createDensity(const ResolvedOptions& options, PreparedSample& data) {
  const double bandwidth =
      options.bandwidth ? *options.bandwidth : silvermanBandwidth(*data.unsorted(), options.kernel);
  const Options& given = options.given;
  return std::make_unique<Density>(DensityOptions{options.kernel, given.adjust * bandwidth, given.algorithm,
                                                  given.bins, given.points.has_value()},
                                   data);
}

}  // namespace kernreg
