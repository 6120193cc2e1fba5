#include "kernreg/kernreg.hpp"

#include "difference/difference.hpp"
#include "numerics/error.hpp"
#include "smoother/calls.hpp"
#include "smoother/quantiles.hpp"
#include "smoother/tracker.hpp"
#include "summary/summary.hpp"

namespace kernreg {
namespace {

Column copyOf(const char* name, std::optional<Values> column, Values x) {
  if (column && column->size() != x.size()) {
    fail(ErrorCode::invalidData, {"There are ", column->size(), " ", name, " for ", x.size(), " rows."});
  }
  return column ? Column(*column) : Column();
}

OptionalColumns optionalColumnsOf(const Rows& rows) {
  return {copyOf("trials", rows.trials, rows.x), copyOf("cluster labels", rows.cluster, rows.x),
          copyOf("effect labels", rows.effects, rows.x)};
}

Sample copyOf(const Rows& rows, bool mayBeCausal = false) {
  return {Column(rows.x),  Column(rows.y),          copyOf("weights", rows.weights, rows.x),
          rows.weightType, optionalColumnsOf(rows), mayBeCausal};
}

std::map<double, Curve> byLevel(Values levels, std::vector<Curve> curves) {
  std::map<double, Curve> map;
  for (std::size_t k = 0; k < levels.size(); ++k) map.emplace(levels[k], std::move(curves[k]));
  return map;
}

}  // namespace

Curve smooth(const Rows& rows, const Options& options) {
  PreparedSample data(copyOf(rows, options.causal));
  return smooth(data, options);
}

Decomposition decompose(const Rows& rows, const Options& options) {
  PreparedSample data(copyOf(rows));
  return decompose(data, options);
}

Curve density(Values x, const Options& options, std::optional<Values> weights, WeightType weightType) {
  return density(Column(x), copyOf("weights", weights, x), weightType, options);
}

std::map<double, Curve> quantiles(const Rows& rows, const std::vector<double>& levels,
                                  const Options& options) {
  PreparedSample data(copyOf(rows));
  return byLevel(levels, quantiles(data, levels, options));
}

Curve difference(const Rows& rows, Values by, std::array<double, 2> groups, const Options& options) {
  return difference({Column(rows.x), Column(rows.y), copyOf("weights", rows.weights, rows.x), rows.weightType,
                     optionalColumnsOf(rows), copyOf("group labels", by, rows.x), groups},
                    options);
}

Smoother::Smoother(const Rows& rows)
    : data_(std::make_unique<PreparedSample>(SortedSample(copyOf(rows, true)))) {}
Smoother::Smoother(Smoother&&) noexcept = default;
Smoother& Smoother::operator=(Smoother&&) noexcept = default;
Smoother::~Smoother() = default;

Curve Smoother::smooth(const Options& options) {
  return kernreg::smooth(*data_, options);
}

std::map<double, Curve> Smoother::quantiles(const std::vector<double>& levels, const Options& options) {
  return byLevel(levels, kernreg::quantiles(*data_, levels, options));
}

std::vector<double> Smoother::influence(double x0, const Options& options) {
  return kernreg::influence(*data_, x0, options);
}

BandwidthSelection Smoother::selectBandwidth(const Options& options) {
  return kernreg::selectBandwidth(*data_, options);
}

Diagnostics Smoother::diagnose(const Options& options) {
  return kernreg::diagnose(*data_, options);
}

Summary::Summary(double resolution, WeightType weightType)
    : cells_(std::make_unique<CellSummary>(resolution, weightType)) {}
Summary::Summary(Summary&&) noexcept = default;
Summary& Summary::operator=(Summary&&) noexcept = default;
Summary::~Summary() = default;

void Summary::add(Values x, Values y, std::optional<Values> weights) {
  cells_->add(Column(x), Column(y), copyOf("weights", weights, x));
  givenRows_ += x.size();
}

void Summary::merge(const Summary& other) {
  const SparseCells& theirs = other.cells_->cells();
  if (theirs.grid().resolution != cells_->cells().grid().resolution ||
      other.cells_->weightType() != cells_->weightType()) {
    fail(ErrorCode::invalidData,
         {"Summaries merge only if they have the same resolution and type of weight."});
  }
  cells_->add(theirs.records());
  givenRows_ += other.givenRows_;
}

Curve Summary::smooth(const Options& options) {
  Curve curve = cells_->smooth(options);
  curve.n = static_cast<std::size_t>(cells_->cells().rows());
  curve.dropped = givenRows_ - curve.n;
  return curve;
}

Tracker::Tracker(const Options& options, const TrackerOptions& tracking)
    : tracker_(std::make_unique<StreamTracker>(options, tracking)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

void Tracker::add(double x, double y, double weight) {
  tracker_->add({{&x, 1}, {&y, 1}, {&weight, 1}});
}

void Tracker::add(Values x, Values y, std::optional<Values> weights, std::optional<Values> effects) {
  tracker_->add({x, y, copyOf("weights", weights, x), copyOf("effect labels", effects, x)});
}

std::optional<TrackedValue> Tracker::latest() {
  if (tracker_->rows() == 0) return {};
  const CausalValue value = tracker_->latest();
  return TrackedValue{value.x, value.y, value.lower, value.upper};
}

Curve Tracker::curve() {
  return tracker_->curve();
}

}  // namespace kernreg
