#include "difference/difference.hpp"

#include <algorithm>
#include <cmath>

#include "difference/equality_test.hpp"
#include "estimators/clustered_fit.hpp"
#include "numerics/error.hpp"
#include "smoother/calls.hpp"
#include "sums/window.hpp"

namespace kernreg {
namespace {

// What clusters do to the band is measured at so many x, since each takes a pass over the rows.
constexpr std::size_t clusterKnots = 33;

void inGroup(std::size_t group, FunctionRef<void()> work) {
  try {
    work();
  } catch (Error& error) {
    error.group = group;
    throw;
  }
}

// The rows of one or both groups. The others are made missing, so that each keeps its place in the input.
SortedSample rowsOf(const ComparedRows& rows, double group, double orGroup) {
  Column x = rows.x.copy();
  Column y = rows.y.copy();
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (rows.by[row] != group && rows.by[row] != orGroup) x[row] = y[row] = notANumber;
  }
  return SortedSample(Sample(std::move(x), std::move(y), rows.weights.copy(), rows.weightType,
                             {rows.optional.trials.copy(), rows.optional.cluster.copy()}));
}

// Gives a group's clusters the numbers that they have among the rows of both.
void renumberClusters(SortedSample& group, const SortedSample& both) {
  if (!both.hasClusters) return;
  Indices ofInputRow(both.inputRows);
  for (std::size_t row = 0; row < both.rows; ++row) ofInputRow[both.inputRow[row]] = both.clusters[row];
  for (std::size_t row = 0; row < group.rows; ++row) group.clusters[row] = ofInputRow[group.inputRow[row]];
}

struct Group {
  std::unique_ptr<PreparedSample> rows;
  EstimatorPointer estimator;
};

class Difference final : public Estimator {
 public:
  Difference(PreparedSample& both, std::array<Group, 2>& groups, Extent overlap)
      : Estimator(both), groups_(groups), overlap_(overlap) {}

  Extent domain() override { return overlap_; }
  Estimate fit(Targets targets) override;

 private:
  std::array<Estimate, 2> fitGroups(Targets targets);
  // A ratio of standard errors, and of the interval's widths: with the clusters that the groups share, to
  // without.
  Double2 clusterRatiosAt(double x);
  void measureClusters();

  std::array<Group, 2>& groups_;
  Extent overlap_;
  Column knots_;
  Buffer<Double2> clusterRatios_;
};

std::array<Estimate, 2> Difference::fitGroups(Targets targets) {
  std::array<Estimate, 2> estimates;
  for (const std::size_t g : {0, 1}) inGroup(g, [&] { estimates[g] = groups_[g].estimator->fit(targets); });
  return estimates;
}

void Difference::measureClusters() {
  const Values x = data_.sorted().x;
  const auto first = std::ranges::lower_bound(x, overlap_.min);
  const std::size_t size = std::ranges::upper_bound(x, overlap_.max) - first;
  knots_ = Column(std::min(size, clusterKnots));
  for (std::size_t k = 0; k < knots_.size(); ++k)
    knots_[k] =
        first[static_cast<std::ptrdiff_t>(k * (size - 1) / std::max<std::size_t>(knots_.size() - 1, 1))];

  const auto [a, b] = fitGroups({Targets::Kind::given, knots_});
  const ClusteredFit ofFirst(*groups_[0].estimator, *groups_[0].rows);
  const ClusteredFit ofSecond(*groups_[1].estimator, *groups_[1].rows);
  clusterRatios_ = Buffer<Double2>(knots_.size(), splat(1));
  for (std::size_t k = 0; k < knots_.size(); ++k) {
    const PointEstimate apart = subtract(PointEstimate::of(a, k), PointEstimate::of(b, k));
    if (!(apart.se > 0 && apart.halfWidth > 0)) continue;
    const PointEstimate paired =
        subtract(PointEstimate::of(a, k), PointEstimate::of(b, k), ofFirst.less(ofSecond, knots_[k]));
    clusterRatios_[k] = Double2{paired.se / apart.se, paired.halfWidth / apart.halfWidth};
  }
}

Double2 Difference::clusterRatiosAt(double x) {
  if (!data_.facts().hasClusters) return splat(1);
  if (knots_.empty()) measureClusters();
  const std::size_t right = std::ranges::lower_bound(knots_, x) - knots_.begin();
  if (right == 0) return clusterRatios_[0];
  const double fraction = (x - knots_[right - 1]) / (knots_[right] - knots_[right - 1]);
  return mix(clusterRatios_[right - 1], clusterRatios_[right], fraction);
}

Estimate Difference::fit(Targets targets) {
  // The distinct x of both groups are neither's own.
  if (targets.kind == Targets::Kind::points) targets.kind = Targets::Kind::given;
  const auto [a, b] = fitGroups(targets);
  const std::size_t size = targets.x.size();

  Estimate estimate;
  estimate.y = Column(size, notANumber);
  if (targets.needsInterval) {
    for (Column* column : {&estimate.lower, &estimate.upper, &estimate.se})
      *column = Column(size, notANumber);
  }
  estimate.bandwidths = Column(a.bandwidths.empty() || b.bandwidths.empty() ? 0 : size);
  for (std::size_t i = 0; i < size; ++i) {
    const double x = targets.x[i];
    if (!estimate.bandwidths.empty())
      estimate.bandwidths[i] =
          std::min(Windows{targets.x, a.bandwidths}[i].h, Windows{targets.x, b.bandwidths}[i].h);
    if (x < overlap_.min || x > overlap_.max) continue;
    PointEstimate point = subtract(PointEstimate::of(a, i), PointEstimate::of(b, i));
    estimate.y[i] = point.y;
    if (!targets.needsInterval) continue;
    const Double2 ratios = clusterRatiosAt(x);
    point.halfWidth *= ratios[1];
    estimate.se[i] = ratios[0] * point.se;
    estimate.lower[i] = point.lower();
    estimate.upper[i] = point.upper();
  }
  estimate.warnings = a.warnings;
  for (const std::string& warning : b.warnings) {
    if (std::ranges::find(a.warnings, warning) == a.warnings.end()) estimate.warnings.push_back(warning);
  }
  return estimate;
}

}  // namespace

Curve difference(const ComparedRows& rows, Options options) {
  if (rows.by.size() != rows.x.size() || rows.y.size() != rows.x.size())
    fail(ErrorCode::invalidData, {"The columns must be equally long."});
  const auto [first, second] = rows.groups;
  if (first == second) failOption("groups", {"groups must be two different groups."});
  if (!options.interval) options.interval.emplace();
  const GivenColumns columns{rows.weights.empty() ? std::nullopt : std::optional(rows.weightType),
                             !rows.optional.trials.empty(), !rows.optional.cluster.empty(),
                             !rows.optional.effects.empty()};
  const Plan plan(options, "difference", columns, allMethods());

  PreparedSample both(rowsOf(rows, first, second));
  std::array<Group, 2> groups;
  Extent overlap{-infinity, infinity};
  for (const std::size_t g : {0, 1}) {
    inGroup(g, [&] {
      SortedSample sample = rowsOf(rows, rows.groups[g], rows.groups[g]);
      renumberClusters(sample, both.sorted());
      overlap = {std::max(overlap.min, sample.xExtent.min), std::min(overlap.max, sample.xExtent.max)};
      groups[g].rows = std::make_unique<PreparedSample>(std::move(sample));
      groups[g].estimator = plan.create(*groups[g].rows);
    });
  }
  if (overlap.length() < 0) {
    fail(ErrorCode::invalidData, {"The two groups have no range of x in common: one ends at ", overlap.max,
                                  " and the other starts at ", overlap.min, "."});
  }

  Difference estimator(both, groups, overlap);
  Curve curve = fitCurve(estimator, both, plan);
  curve.dropped = std::ranges::count(rows.by, first) + std::ranges::count(rows.by, second) - curve.n;
  const bool isBinomial =
      both.facts().hasTrials || (options.family == Family::gaussian && isBinary(both.sorted()));
  curve.pValue = equalityPValue(groups[0].rows->sorted(), groups[1].rows->sorted(), overlap,
                                isBinomial ? Family::binomial : options.family, options.correlation);
  return curve;
}

}  // namespace kernreg
