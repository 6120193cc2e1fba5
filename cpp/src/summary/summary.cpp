#include "summary/summary.hpp"

#include "numerics/error.hpp"
#include "summary/pseudo_observations.hpp"

namespace kernreg {
namespace {

// The narrowest bandwidths, in cells. A compact kernel's edge cuts through cells, whose rows are gone.
constexpr double minGaussianCells = 3;
constexpr double minCompactCells = 8;

// The package explains each of these in full.
bool needsRows(const SmoothOptions& options, const Locations& locations) {
  return (options.estimator != Estimator::adaptive && options.estimator != Estimator::localPolynomial) ||
         options.robust > 0 || options.family != Family::gaussian || options.algorithm != Algorithm::exact ||
         options.kernel.base == Kernel::Base::function || options.selector == Selector::baggedCv ||
         options.selector == Selector::bootstrap || locations.kind == Targets::Kind::points;
}

// Products of tiny numbers underflowed as they were summed, and cannot be rescaled now.
void checkNotTiny(const SampleFacts& standIns, const SmoothOptions& options) {
  if (standIns.weightUnit < minSummaryValue) {
    fail(ErrorCode::invalidData, {"A summary's curve needs weights above 1e-60. Rescale them."});
  }
  const double spread = standIns.yExtent.length();
  const bool needsNoise =
      options.interval || options.estimator == Estimator::adaptive || options.selector != Selector::given;
  if (needsNoise && spread > 0 && spread < minSummaryValue) {
    fail(ErrorCode::invalidData,
         {"The range of y is ", spread, ", but a summary measures noise only above 1e-60. Rescale it."});
  }
}

}  // namespace

Summary::Summary(double resolution, WeightType weightType) : cells_({resolution}), weightType_(weightType) {
  if (!(resolution > 0)) fail(ErrorCode::invalidOption, {"The resolution must be positive."});
}

void Summary::add(Column x, Column y, Column w) {
  smoothers_ = {};
  cells_.add(std::move(x), std::move(y), std::move(w));
}

void Summary::add(std::span<const CellRecord> records) {
  smoothers_ = {};
  cells_.add(records);
}

Column Summary::means() const {
  const Buffer<CellRecord> records = cells_.records();
  const std::size_t count = records.size();
  Column means(3 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [extent, tally, moments] = records[i];
    const Frame frame = cells_.grid().frameOf(extent.min);
    const double x = frame.centre + frame.halfWidth * (moments[1].weight() / moments[0].weight());
    means[i] = std::clamp(x, extent.min, extent.max);
    means[count + i] = tally.reference + moments[0].meanY();
    means[2 * count + i] = tally.rows;
  }
  return means;
}

Curve Summary::smooth(SmoothOptions options, Locations locations) {
  if (needsRows(options, locations)) fail(ErrorCode::invalidOption, {"These options need the rows."});
  if (cells_.size() == 0) fail(ErrorCode::invalidData, {"There is no usable row in this summary."});
  const LocalSource source = options.kernel.isCompact() ? LocalSource::standIns : LocalSource::moments;
  std::unique_ptr<Smoother>& smoother = smoothers_[static_cast<int>(source)];
  if (!smoother) smoother = smootherOfCells(cells_.records(), cells_.grid(), weightType_, source);
  checkNotTiny(smoother->sample(), options);
  if (options.estimator == Estimator::adaptive) return smoother->smooth(options, std::move(locations));

  const double minCells = options.kernel.isCompact() ? minCompactCells : minGaussianCells;
  const double least = minCells * cells_.grid().resolution;
  const auto require = [&](double bandwidth) {
    // The slack admits `least` as the message rounds it.
    if (bandwidth >= 0.99999 * least) return;
    fail(ErrorCode::invalidOption,
         {"A bandwidth of ", bandwidth, " is too fine for a resolution of ", cells_.grid().resolution,
          ". Give a bandwidth of at least ", least, ", or summarise with a resolution of at most ",
          bandwidth / minCells, "."});
  };

  bool widened = false;
  if (options.selector != Selector::given) {
    const double selected = smoother->selectBandwidth(options).bandwidth;
    widened = selected * options.adjust < least;
    if (widened) options.adjust = least / selected;
  } else if (options.span == 0 && options.neighbors == 0) {
    require(options.bandwidth * options.adjust);
  }

  Curve curve = smoother->smooth(options, std::move(locations));
  for (const double bandwidth : curve.bandwidths) {
    if (!std::isnan(bandwidth)) require(bandwidth);
  }
  if (!std::isnan(curve.bandwidth)) require(curve.bandwidth);
  if (widened) {
    curve.warnings.push_back(
        message({"The bandwidth was widened to ", least, ", the least that this resolution allows."}));
  }
  return curve;
}

}  // namespace kernreg
