#include "summary/summary.hpp"

#include "numerics/error.hpp"
#include "smoother/calls.hpp"
#include "summary/pseudo_observations.hpp"

namespace kernreg {
namespace {

// The narrowest bandwidths, in cells. A compact kernel's edge cuts through cells, whose rows are gone.
constexpr double minGaussianCells = 3;
constexpr double minCompactCells = 8;

// Products of tiny numbers underflowed as they were summed, and cannot be rescaled now.
void checkNotTiny(const SampleFacts& facts, bool needsNoise) {
  if (facts.weightUnit < minSummaryValue) {
    fail(ErrorCode::invalidData, {"A summary's curve needs weights above 1e-60. Rescale them."});
  }
  const double spread = facts.yExtent.length();
  if (needsNoise && spread > 0 && spread < minSummaryValue) {
    fail(ErrorCode::invalidData,
         {"The range of y is ", spread, ", but a summary measures noise only above 1e-60. Rescale it."});
  }
}

}  // namespace

CellSummary::CellSummary(double resolution, WeightType weightType)
    : cells_({resolution}), weightType_(weightType) {
  if (!(resolution > 0 && resolution < infinity))
    failOption("resolution", {"resolution must be a positive number, not ", resolution, "."});
}

void CellSummary::add(Column x, Column y, Column w) {
  prepared_ = {};
  cells_.add(std::move(x), std::move(y), std::move(w));
}

void CellSummary::add(std::span<const CellRecord> records) {
  prepared_ = {};
  cells_.add(records);
}

Column CellSummary::means() const {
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

Curve CellSummary::smooth(Options options) {
  const Plan plan(options, "summary", {}, allMethods());
  const ResolvedOptions& resolved = plan.options();
  if (cells_.size() == 0) fail(ErrorCode::tooFewRows, {"There is no usable row in this summary."});
  const LocalSource source =
      resolved.kernel.isCompact() ? LocalSource::pseudoObservations : LocalSource::moments;
  std::unique_ptr<PreparedSample>& data = prepared_[static_cast<int>(source)];
  if (!data) data = prepareCells(cells_.records(), cells_.grid(), weightType_, source);
  checkNotTiny(data->facts(), options.interval || resolved.selector);
  if (plan.estimator().name == "adaptive") return fitCurve(*data, plan);

  const double minCells = resolved.kernel.isCompact() ? minCompactCells : minGaussianCells;
  const double minBandwidth = minCells * cells_.grid().resolution;
  const auto require = [&](double bandwidth) {
    // The slack admits the minimum as the message rounds it.
    if (bandwidth >= 0.99999 * minBandwidth) return;
    failOption("bandwidth", {"A bandwidth of ", bandwidth, " is too fine for a resolution of ",
                             cells_.grid().resolution, ". Give a bandwidth of at least ", minBandwidth,
                             ", or summarise with a resolution of at most ", bandwidth / minCells, "."});
  };

  bool widened = false;
  if (resolved.selector) {
    const double selected = plan.create(*data)->selectBandwidth().bandwidth;
    widened = selected * options.adjust < minBandwidth;
    if (widened) options.adjust = minBandwidth / selected;
  } else if (resolved.bandwidth && !resolved.span && !options.neighbors) {
    require(*resolved.bandwidth * options.adjust);
  }

  Curve curve = fitCurve(*data, plan);
  for (const double bandwidth : curve.bandwidths) {
    if (!std::isnan(bandwidth)) require(bandwidth);
  }
  if (!std::isnan(curve.bandwidth)) require(curve.bandwidth);
  if (widened) {
    curve.warnings.push_back(
        message({"The bandwidth was widened to ", minBandwidth, ", the least that this resolution allows."}));
  }
  return curve;
}

}  // namespace kernreg
