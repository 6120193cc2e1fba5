#include "multivariate/fit/local_estimator.hpp"

#include <cmath>

#include "multivariate/fit/aliases.hpp"

namespace kernreg::multivariate {
namespace {

// A span's radius, in standard deviations of a Gaussian.
constexpr double gaussianRadius = 2.5;
// Puts the row at a span's very edge on one side of it, whatever the rounding.
constexpr double edgeMargin = 1e-14;
// In place of a radius of 0, where enough rows lie at the location itself.
constexpr double minWidening = 1e-20;

}  // namespace

LocalEstimator::LocalEstimator(const Sample& sample, const RowTree& tree, Smoothing smoothing)
    : smoothing_(std::move(smoothing)),
      query_(sample),
      search_(tree, sample.frequency),
      neighbourhood_(sample, tree),
      fit_(neighbourhood_, basisFor(sample, smoothing_.degree)) {}

double LocalEstimator::spanWidening(Values at) {
  if (!smoothing_.neighbours) return 1;
  const NearestNeighbours& neighbours = *smoothing_.neighbours;
  const Window& window = smoothing_.window;
  query_.place(window, at);
  double radius = neighbours.adjust * std::sqrt(search_.reach(query_, neighbours.count));
  if (window.isGaussian()) {
    radius /= gaussianRadius;
  } else {
    radius *= window.kernel->isUniform() ? 1 + edgeMargin : 1 - edgeMargin;
  }
  return std::max(radius, neighbours.mayNarrow ? minWidening : 1);
}

bool LocalEstimator::fitWith(Values at, double widening) {
  widening_ = widening;
  neighbourhood_.gather(smoothing_.window, at, widening);
  if (!fit_.solve()) return false;
  if (!neighbourhood_.leftOutTailRows() || !fit_.dependsOnTailRows()) return true;
  neighbourhood_.gather(smoothing_.window, at, widening, true);
  return fit_.solve();
}

bool LocalEstimator::fitAt(Values at) {
  return smoothing_.widensWhereSparse ? widenToLowLeverage(at) : fitWith(at, spanWidening(at));
}

double LocalEstimator::finish() {
  if (smoothing_.family != Family::gaussian)
    return maximiseLikelihood(fit_, smoothing_.family, smoothing_.maxMean);
  return fit_.equations().coefficients()[0];
}

// Finds the widening s at which the leverage falls to s². Leverage falls as s grows, so there is one such
// s, and it changes smoothly with the location. The allowance grows with s because far outside the data no
// window brings the leverage down to 1.
bool LocalEstimator::widenToLowLeverage(Values at) {
  struct Trial {
    double logWidening;
    double excess;
  };
  const auto attempt = [&](double logWidening) {
    const bool isFull = fitWith(at, std::exp(logWidening)) && !fit_.equations().droppedDegree();
    const double leverage =
        isFull ? fit_.equations().influence()[0] * neighbourhood_.magnification() : infinity;
    // Rounding can leave a nearly singular fit with a negative leverage.
    return Trial{logWidening, leverage > 0 ? std::log(leverage) - 2 * logWidening : infinity};
  };
  constexpr double tolerance = 1e-3;
  constexpr double longestStride = 100;

  Trial narrow = attempt(0);
  if (narrow.excess <= tolerance) return true;
  Trial wide = attempt(std::min(narrow.excess / 2, 0.5));
  while (wide.excess > 0) {
    if (wide.logWidening > longestStride) return fitWith(at, 1);
    narrow = wide;
    wide = attempt(2 * wide.logWidening);
  }

  // False position, with the Illinois rule: an end that stays twice counts for half.
  Trial last = wide;
  for (int step = 0; step < 30 && std::abs(last.excess) > tolerance; ++step) {
    const double share = std::isinf(narrow.excess) ? 0.5 : narrow.excess / (narrow.excess - wide.excess);
    const bool wasNarrow = last.excess > 0;
    last = attempt(std::lerp(narrow.logWidening, wide.logWidening, share));
    const bool isNarrow = last.excess > 0;
    (isNarrow ? narrow : wide) = last;
    if (isNarrow == wasNarrow) (isNarrow ? wide : narrow).excess /= 2;
  }
  return last.excess <= tolerance || fitWith(at, std::exp(wide.logWidening));
}

double LocalEstimator::meanSlope(int j) {
  const double mean = fit_.equations().coefficients()[0];
  double sum = 0;
  fit_.forEachBlock([&](const Block& block) {
    BlockColumn room;
    const double* decay = neighbourhood_.decay(j, block.first, {room.data(), block.size});
    for (std::size_t i = 0; i < block.size; ++i) sum += block.weights[i] * decay[i] * (block.y[i] - mean);
  });
  return sum * fit_.equations().influence()[0];
}

}  // namespace kernreg::multivariate
