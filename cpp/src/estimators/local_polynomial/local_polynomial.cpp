#include "estimators/local_polynomial/local_polynomial.hpp"

#include "local/bandwidths.hpp"
#include "local/robust.hpp"
#include "numerics/error.hpp"
#include "sums/one_pass.hpp"

namespace kernreg {
namespace {

// A window stretched to reach a lone row misses it by its own bias, which does not make the row an outlier.
Column leewayOf(Column bandwidths) {
  if (bandwidths.size() < 2) return {};
  const double ordinary = 2 * median(bandwidths);
  for (double& h : bandwidths) h = h > ordinary ? h / ordinary : 1;
  return bandwidths;
}

// The degree of a fit that a tree of cells could not resolve.
constexpr int unresolved = -2;

WindowValues standardisedFits(const Tree& tree, const LocalModel& model, const Windows& windows,
                              int derivative, double farthestRow = infinity, bool onlyResolved = false) {
  const auto evaluate = [&](const Windows& some) {
    WindowValues fits(some.size());
    forEachFit(tree, model, some, [&](std::size_t i, const LocalFit& fit) {
      if (onlyResolved && !fit.resolved) {
        fits.set(i, notANumber, unresolved);
      } else {
        fits.set(i, fit.estimate(derivative), fit.degree);
      }
    });
    return fits;
  };
  return evaluateOrInterpolate(tree, model.spec(), windows, farthestRow, evaluate);
}

Estimate restored(WindowValues fits, Response response, const SmoothOptions& options, Column bandwidths) {
  for (double& value : fits.values) value = response.restore(value, options.derivative);
  return estimateOf(std::move(fits), options.degree, std::move(bandwidths));
}

}  // namespace

LocalModel localModel(const SmoothOptions& options) {
  // An automatic bandwidth promises a curve with no gaps or spikes, however it is adjusted.
  const bool automatic = options.selector == Selector::automatic;
  // A higher-order kernel has no second moment, so any polynomial but a constant is all but singular.
  const bool constant = automatic && options.kernel.order() > 2 && options.derivative == 0;
  return {.kernel = options.kernel,
          .degree = constant ? 0 : options.degree,
          .direct = options.algorithm == Algorithm::direct,
          .steadyDegree = automatic ? options.derivative : highestDegree};
}

double farthestRow(const SmoothOptions& options, Targets::Kind kind) {
  return kind == Targets::Kind::grid && options.selector != Selector::automatic ? 2 : infinity;
}

Estimate estimateOf(WindowValues fits, int degree, Column bandwidths) {
  std::size_t lowered = 0;
  for (const int fitted : fits.degrees) lowered += fitted >= 0 && fitted < degree ? 1 : 0;
  Estimate estimate;
  if (lowered > 0) {
    estimate.warnings.push_back(
        message({"At ", lowered, " of ", fits.values.size(), " locations the rows could not support degree ",
                 degree, ", so a lower degree was fitted."}));
  }
  estimate.y = std::move(fits.values);
  estimate.bandwidths = std::move(bandwidths);
  return estimate;
}

Estimate localPolynomial(const Tree& tree, Response response, const SmoothOptions& options, Targets targets,
                         Column bandwidths) {
  WindowValues fits = standardisedFits(tree, localModel(options), {targets.x, bandwidths}, options.derivative,
                                       farthestRow(options, targets.kind));
  return restored(std::move(fits), response, options, std::move(bandwidths));
}

std::optional<Estimate> localPolynomialInOnePass(const Sample& sample, const SmoothOptions& options,
                                                 Targets targets) {
  const LocalModel model = localModel(options);
  Column bandwidth(1, options.bandwidth * options.adjust);
  const Windows windows{targets.x, bandwidth};
  const std::optional<OnePass> pass = OnePass::over(sample, model.spec(), windows);
  if (!pass) return {};
  WindowValues fits = standardisedFits(pass->tree(), model, windows, options.derivative,
                                       farthestRow(options, targets.kind), true);

  const Indices doubtful =
      rowsWhere(windows.size(), [&](std::size_t i) { return fits.degrees[i] == unresolved; });
  if (!doubtful.empty()) {
    const PickedWindows again(windows, doubtful);
    const SortedSample rows = pass->rowsFor(model.spec(), again);
    fits.place(doubtful, standardisedFits(Tree(rows.x, rows.masses()), model, again, options.derivative));
  }
  return restored(std::move(fits), sample.response, options, std::move(bandwidth));
}

Column robustnessWeights(const SortedSample& sample, const Tree& tree, const SmoothOptions& options) {
  if (options.robust == 0) return {};
  const bool automatic = options.selector == Selector::automatic;
  const Column asked = bandwidthsAt(sample, options, sample.x);
  const auto bandwidthsFor = [&](const Tree& weighted) {
    return automatic ? widenWhereSparse(weighted, options, sample.x, asked, sample.rowsPerPoint())
                     : asked.copy();
  };
  const LocalModel model = localModel(options);
  const auto fit = [&](const Tree& weighted) {
    return standardisedFits(weighted, model, {sample.x, bandwidthsFor(weighted)}, 0).values;
  };
  const Column leeway = automatic ? leewayOf(bandwidthsFor(tree)) : Column();
  return robustnessWeights(sample, tree, options.robust, fit, 0, leeway);
}

}  // namespace kernreg
