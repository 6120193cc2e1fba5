#include "inference/path.hpp"

#include <cmath>

#include "inference/standard_error.hpp"
#include "inference/tube.hpp"
#include "inference/wild_bootstrap.hpp"
#include "kernels/constants.hpp"
#include "numerics/progress.hpp"
#include "numerics/search.hpp"

namespace kernreg {
namespace {

// Runs to one standard deviation of the kernel. The rows of a run have nearly the same weight in any fit.
constexpr double runsPerSpread = 5;
// A Gaussian's weights past this many bandwidths turn no angle.
constexpr double gaussianReach = 6;

// The middle of each run, and the standard deviation of its Σwy.
struct NoiseRuns {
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

NoiseRuns noiseRuns(const Variances& variances, const Kernel& kernel, BandwidthsAt bandwidthsAt) {
  const Values x = variances.tree().x();
  const double widthPerH = kernelSpread(kernel) / runsPerSpread;
  // Memory that is never written costs nothing.
  NoiseRuns runs{Column(x.size()), Column(x.size())};
  std::size_t count = 0;
  for (std::size_t begin = 0, end = 0; begin < x.size(); begin = end) {
    const double width =
        std::min(widthPerH * bandwidthsAt(x.subspan(begin, 1))[0], variances.tree().length() / 32);
    end = partitionPointNear(begin + 1, x.size(), [&](std::size_t i) { return x[i] - x[begin] <= width; });
    runs.x[count] = Frame::around(x[begin], x[end - 1]).centre;
    runs.sd[count] =
        std::sqrt(totalWeight(variances.tree(), {begin, end}) * variances.factorAt(runs.x[count]));
    ++count;
  }
  runs.x.truncate(count);
  return runs;
}

// What a unit of each run's noise adds to one estimate, scaled to length 1.
struct Direction {
  Range range;
  Column loadings;

  Direction() = default;
  Direction(const NoiseRuns& runs, const LocalFit& fit, const Kernel& kernel, int derivative) {
    const double reach = kernel.base == Kernel::Base::function ? infinity
                         : kernel.isCompact()                  ? 1
                                                               : gaussianReach;
    range = rangeWithin(runs.x, fit.window.centre, reach * fit.window.h);
    loadings = unitWeights(fit, kernel, kernelInBasis(fit, derivative),
                           Values(runs.x).subspan(range.begin, range.size()));
    double squares = 0;
    for (std::size_t i = 0; i < loadings.size(); ++i)
      squares += square(loadings[i] *= runs.sd[range.begin + i]);
    if (!(squares > 0)) range.end = range.begin;
    for (double& loading : loadings) loading /= std::sqrt(squares);
  }

  double operator[](std::size_t run) const { return loadings[run - range.begin]; }

  double angleTo(const Direction& other) const {
    double cosine = 0;
    const std::size_t end = std::min(range.end, other.range.end);
    for (std::size_t run = std::max(range.begin, other.range.begin); run < end; ++run)
      cosine += (*this)[run] * other[run];
    return stepAlongTube(cosine);
  }
};

}  // namespace

ErrorPath::ErrorPath(const Tree& tree, const Variances& variances, const LocalModel& model, int derivative,
                     BandwidthsAt bandwidthsAt, const IntervalOptions& options, double df) {
  const bool simultaneous = options.kind == IntervalOptions::Kind::simultaneous;
  std::optional<WildBootstrap> bootstrap;
  double length = 0;
  if (simultaneous || options.method == IntervalOptions::Method::bootstrap) {
    NoiseRuns runs = noiseRuns(variances, model.kernel, bandwidthsAt);
    if (options.method == IntervalOptions::Method::bootstrap) {
      bootstrap.emplace(runs.x.size(), options.seed);
      shares_ = Column(runs.x.size(), 1);
    }
    Direction previous;
    forEachFit(tree, model, {runs.x, bandwidthsAt(runs.x)}, [&](std::size_t i, const LocalFit& fit) {
      if (fit.degree < derivative) return;
      Direction direction(runs, fit, model.kernel, derivative);
      const auto [first, end] = direction.range;
      if (first == end) return;
      if (previous.range.size() > 0) length += direction.angleTo(previous);
      if (bootstrap) shares_[i] = bootstrap->resample(first, end, [&](int run) { return direction[run]; });
      if (i % 1024 == 1023) reportProgress(static_cast<double>(i) / runs.x.size());
      previous = std::move(direction);
    });
    x_ = std::move(runs.x);
  }
  critical_ = bootstrap && simultaneous
                  ? bootstrap->simultaneousCriticalValue(options.level, df, length)
                  : kernreg::criticalValue(options.level, df, simultaneous ? length : 0);
}

double ErrorPath::resampledShare(double x) const {
  if (shares_.empty()) return 1;
  const std::size_t right =
      partitionPoint(std::size_t{0}, x_.size() - 1, [&](std::size_t i) { return x_[i] < x; });
  if (right == 0 || x >= x_[right]) return shares_[right];
  return mix(shares_[right - 1], shares_[right], (x - x_[right - 1]) / (x_[right] - x_[right - 1]));
}

}  // namespace kernreg
