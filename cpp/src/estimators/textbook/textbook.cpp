#include "estimators/textbook/textbook.hpp"

#include "inference/diagnostics.hpp"
#include "local/bandwidth_floor.hpp"
#include "local/robust.hpp"

namespace kernreg {
namespace {

// A window stretched to reach a lone row misses it by its own bias, which does not make the row an outlier.
Column residualScalesOf(Column bandwidths) {
  if (bandwidths.size() < 2) return {};
  const double ordinary = 2 * median(bandwidths);
  for (double& h : bandwidths) h = h > ordinary ? h / ordinary : 1;
  return bandwidths;
}

}  // namespace

TextbookOptions::TextbookOptions(const ResolvedOptions& options)
    : smoother{.kernel = options.kernel,
               .degree = options.degree,
               .derivative = options.given.derivative,
               .guarded = options.selector == "auto",
               .direct = options.given.algorithm == Algorithm::direct},
      window{options.bandwidth, options.span, options.given.neighbors, options.given.adjust},
      selector(options.selector ? &selectorNamed(*options.selector) : nullptr),
      robustPasses(options.robust),
      family(options.given.family),
      correlation(options.given.correlation),
      interval(options.given.interval) {}

LocalSmoother TextbookEstimator::equivalent() const {
  LocalSmoother smoother = options_.smoother;
  smoother.direct = false;
  return smoother;
}

Column TextbookEstimator::bandwidthsAt(Values centres, const Tree* kept) {
  const WindowSize& window = options_.window;
  Column widths = window.goesByNeighbours()
                      ? neighbourBandwidths(data_.sorted(), options_.smoother.kernel, window, centres)
                      : Column(1, window.fixedBandwidth());
  if (!options_.smoother.guarded) return widths;
  LocalSmoother smoother = options_.smoother;
  smoother.degree = equivalent().degree;
  return widenWhereSparse(kept != nullptr ? *kept : data_.tree(), smoother, {centres, widths},
                          data_.sorted().rowsPerPoint(), window.adjust);
}

void TextbookEstimator::reweight() {
  const SortedSample& sample = data_.sorted();
  const LocalSmoother& smoother = options_.smoother;
  const auto fitPoints = [&](const Tree& tree) {
    const Column widths = bandwidthsAt(sample.x, &tree);
    return smoother.estimates(tree, {sample.x, widths}, Targets::Kind::points, 0).values;
  };
  const Column scales = smoother.guarded ? residualScalesOf(bandwidthsAt(sample.x, nullptr)) : Column();
  robustWeights_ = robustnessWeights(sample, masses(), options_.robustPasses, fitPoints, 0, scales);
  if (!robustWeights_.empty()) reweighted_.emplace(sample.x, sample.masses(robustWeights_), sample.circle);
}

std::vector<std::string> TextbookEstimator::prepare() {
  BandwidthSelection selection;
  if (options_.selector != nullptr) {
    selection = selectBandwidth();
    options_.window.bandwidth = selection.bandwidth;
  }
  if (options_.robustPasses > 0 && !reweighted_) reweight();
  return selection.warnings;
}

Estimate TextbookEstimator::fit(Targets targets) {
  const std::vector<std::string> warnings = prepare();
  Column widths = finalBandwidthsAt(targets.x);
  Estimate estimate = fitWindows({targets.x, widths}, targets.kind);
  estimate.bandwidths = std::move(widths);
  for (const std::string& warning : warnings) estimate.warnings.push_back(warning);
  if (!options_.interval || !targets.needsInterval) return estimate;

  const IntervalOptions interval = *options_.interval;
  const Tree& tree = intervalMasses();
  const auto widthsAt = [&](Values x) {
    return bandwidthsAt(x, options_.robustPasses > 0 ? &tree : nullptr);
  };
  addIntervalTo(estimate, targets.x,
                {equivalent(), widthsAt, tree, variances(interval.method), pilot(), data_.facts().response,
                 options_.family, likelihood()},
                interval);
  return estimate;
}

void TextbookEstimator::addIntervalTo(Estimate& estimate, Values targets, LinearFit fit,
                                      const IntervalOptions& interval) {
  addInterval(estimate, targets, fit, interval);
}

Column TextbookEstimator::unitWeights(Window window) {
  return options_.smoother.unitWeights(finalMasses(), window, data_.sorted().x);
}

Column TextbookEstimator::weights(double x0) {
  prepare();
  const Column width = finalBandwidthsAt({&x0, 1});
  return data_.sorted().timesRowWeights(unitWeights(Windows{{&x0, 1}, width}[0]), robustWeights_);
}

double TextbookEstimator::leverage(const Tree& tree, std::size_t point, const LocalFit& fit) {
  const Kernel& kernel = options_.smoother.kernel;
  const double weight = tree.masses()[point].weight();
  if (!tree.circle() || fit.degree < 0) return weight * fit.leverage(kernel);
  return weight *
         weightsWithCopies(fit, kernel, fit.equivalentKernel(), tree.x().subspan(point, 1), tree.circle())[0];
}

Diagnostics TextbookEstimator::diagnose() {
  const SortedSample& sample = data_.sorted();
  Estimate estimate = fit({Targets::Kind::points, sample.x});
  for (double& value : estimate.y) value = sample.response.standardise(value);

  // A robust fit's final weights are taken as fixed. The rows at a point share its leverage.
  const Tree& tree = finalMasses();
  const Buffer<Mass> rows = sample.masses(robustWeights_);
  const LocalSmoother smoother = equivalent();
  const Windows windows{sample.x, estimate.bandwidths};
  Column perWeight(sample.points(), 0);
  std::size_t inTree = tree.ownPoints().begin;
  smoother.forEachFit(tree, windows, [&](std::size_t point, const LocalFit& local) {
    if (inTree == tree.size() || tree.x()[inTree] != sample.x[point]) return;
    perWeight[point] = leverage(tree, inTree++, local) / rows[point].weight();
  });
  return diagnosticsOf(sample, median(estimate.bandwidths), estimate.y,
                       sample.timesRowWeights(perWeight, robustWeights_),
                       [&](std::size_t point) { return smoother.fitWithoutPoint(tree, windows[point]); });
}

}  // namespace kernreg
