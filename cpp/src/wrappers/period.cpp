#include "wrappers/period.hpp"

#include <cmath>

#include "bandwidth/problem.hpp"
#include "kernels/constants.hpp"
#include "numerics/error.hpp"
#include "numerics/memo.hpp"
#include "wrappers/winding.hpp"

namespace kernreg {
namespace {

// A Gaussian's weight is below 1e-12 beyond this many bandwidths.
constexpr double gaussianReach = 7.5;
// Enough for a window whose standard deviation is the period. Its curve is level.
constexpr double maxTurns = 8;
// With dates as x, a shorter period in milliseconds was meant in another unit.
constexpr double minMilliseconds = 1000;

struct Winding {
  double period;
  int turns;
  bool allowsCorrelation;

  bool operator==(const Winding&) const = default;
};

SortedSample woundRows(const SortedSample& series, Winding winding) {
  SortedSample wound = wind(series, winding.period, winding.turns);
  if (winding.allowsCorrelation) clusterByTime(series, wound, winding.period);
  return wound;
}

struct WoundCache {
  struct Rows : PreparedSample {
    Rows(const SortedSample& series, Winding winding) : PreparedSample(woundRows(series, winding)) {}
  };

  explicit WoundCache(PreparedSample& /*data*/) {}

  Memo<Winding, Rows> last;
};

// The default curve, quantiles and densities go round the circle by themselves. Other windows lie on a Tree's
// copies.
bool needsCopies(const ResolvedOptions& options) {
  return !options.isAdaptive && !options.isDensity && !options.isQuantile;
}

int turnsReached(const ResolvedOptions& options, double period) {
  if (!needsCopies(options)) return 0;
  double widest = options.bandwidth.value_or(0) / period;
  if (options.selector) widest = maxSpreadOnCircle / kernelSpread(options.kernel);
  // No row is more than half a turn away.
  if (options.span || options.given.neighbors)
    widest = std::max(widest, std::sqrt(std::max(options.span.value_or(1), 1.0)) / 2);
  const double reach = options.kernel.isCompact() ? 1 : gaussianReach;
  return static_cast<int>(
      std::clamp(std::ceil(reach * widest * std::max(options.given.adjust, 1.0)), 1.0, maxTurns));
}

class Periodic final : public EstimatorWrapper {
 public:
  Periodic(PreparedSample& data, PreparedSample& wound, EstimatorPointer inner, double maxBandwidth)
      : EstimatorWrapper(data, std::move(inner)),
        wound_(wound.sorted()),
        circle_(wound_.circle.value_or(Circle{})),
        maxBandwidth_(maxBandwidth) {}

  // The turn from 0, unless the rows all lie within another.
  Extent domain() override {
    const Extent x = data_.facts().xExtent;
    const double period = circle_.period;
    if (x.length() > period) return {0, period};
    double start = period * std::floor(x.min / period);
    if (x.max > start + period) start = std::max(-x.min, x.max) <= period / 2 ? -period / 2 : x.min;
    return {start, start + period};
  }

  Estimate fit(Targets targets) override {
    Column wrapped(targets.x);
    for (double& x : wrapped) x = circle_.wrap(x);
    const Sorted sorted = sortWithOrder(wrapped);
    targets.x = sorted.values;
    if (targets.kind == Targets::Kind::points) targets.kind = Targets::Kind::given;

    Estimate estimate = inner_->fit(targets);
    if (const double widest = extentOf(estimate.bandwidths).max; widest > maxBandwidth_) {
      failOption("bandwidth", {"The bandwidth, ", widest, ", goes round the period of ", circle_.period,
                               " more than once. The most is ", maxBandwidth_, "."});
    }
    for (Column* column : {&estimate.y, &estimate.bandwidths, &estimate.lower, &estimate.upper, &estimate.se,
                           &estimate.noiseSd}) {
      if (column->size() == wrapped.size()) *column = scatter(*column, sorted.order, wrapped.size());
    }
    return estimate;
  }

  Column weights(double x0) override {
    const Column byInputRow = scatter(inner_->weights(circle_.wrap(x0)), wound_.inputRow, wound_.inputRows);
    return gather(byInputRow, data_.sorted().inputRow);
  }

 private:
  // The inverse of `gather`.
  static Column scatter(Values values, const Indices& places, std::size_t size) {
    Column result(size);
    for (std::size_t i = 0; i < values.size(); ++i) result[places[i]] = values[i];
    return result;
  }

  const SortedSample& wound_;
  Circle circle_;
  double maxBandwidth_;
};

}  // namespace

EstimatorPointer wrapPeriod(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner) {
  const Options& given = options.given;
  const double period = given.period.value_or(0);
  if (given.temporal && period < minMilliseconds) {
    failOption("period", {"x holds dates, so period is ", period,
                          " milliseconds. Give a duration, such as \"day\" or \"year\"."});
  }
  const bool measuresNoise = !options.isDensity && (options.selector || given.interval);
  const Winding winding{period, turnsReached(options, period),
                        measuresNoise && given.correlation == Correlation::automatic};
  PreparedSample& wound = data.cache<WoundCache>().last.get(winding, data.sorted(), winding);
  const double maxBandwidth =
      needsCopies(options) ? period / kernelSpread(options.kernel) * (1 + 1e-9) : infinity;
  return std::make_unique<Periodic>(data, wound, inner(wound), maxBandwidth);
}

}  // namespace kernreg
