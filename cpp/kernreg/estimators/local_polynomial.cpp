#include "kernreg/estimators/local_polynomial.hpp"

#include "kernreg/engine/one_pass.hpp"
#include "kernreg/estimators/robust.hpp"
#include "kernreg/estimators/widths.hpp"
#include "kernreg/support/error.hpp"

namespace kernreg {
namespace {

// A window stretched to reach a lone row misses it by its own bias, which does not make the row an outlier.
Column leewayOf(Column bandwidths) {
  if (bandwidths.size() < 2) return {};
  const double ordinary = 2 * median(bandwidths);
  for (double& h : bandwidths) h = h > ordinary ? h / ordinary : 1;
  return bandwidths;
}

}  // namespace

LocalModel localModel(const SmoothOptions& options, Targets::Kind kind) {
  // An automatic bandwidth promises a curve with no gaps or spikes, however it is adjusted.
  const bool automatic = options.selector == Selector::automatic;
  const bool trimmed =
      kind == Targets::Kind::grid && options.kernel.base == Kernel::Base::gaussian && !automatic;
  // A higher-order kernel has no second moment, so any polynomial but a constant is all but singular.
  const bool constant = automatic && options.kernel.order() > 2 && options.derivative == 0;
  return {.kernel = options.kernel,
          .degree = constant ? 0 : options.degree,
          .farthestRow = trimmed ? 2 : infinity,
          .direct = options.algorithm == Algorithm::direct,
          .steadyDegree = automatic ? options.derivative : highestDegree};
}

Estimate FitCollector::finish(Column bandwidths) {
  Estimate estimate;
  if (lowered_ > 0) {
    estimate.warnings.push_back(
        message({"At ", lowered_, " of ", y_.size(), " locations the rows could not support degree ", degree_,
                 ", so a lower degree was fitted."}));
  }
  estimate.y = std::move(y_);
  estimate.bandwidths = std::move(bandwidths);
  return estimate;
}

Estimate localPolynomial(const Tree& tree, Response response, const SmoothOptions& options, Targets targets,
                         Column bandwidths) {
  FitCollector fits(targets.x.size(), options.degree, options.derivative, response);
  forEachFit(tree, localModel(options, targets.kind), {targets.x, bandwidths},
             [&](std::size_t i, const LocalFit& fit) { fits.add(i, fit); });
  return fits.finish(std::move(bandwidths));
}

std::optional<Estimate> localPolynomialInOnePass(const Sample& sample, const SmoothOptions& options,
                                                 Targets targets) {
  const LocalModel model = localModel(options, targets.kind);
  Column bandwidth(1, options.bandwidth * options.adjust);
  const Windows windows{targets.x, bandwidth};
  const std::optional<OnePass> pass = OnePass::over(sample, model.summation(), windows);
  if (!pass) return {};
  FitCollector fits(targets.x.size(), options.degree, options.derivative, sample.response);
  pass->forEachFit(model, windows, [&](std::size_t i, const LocalFit& fit) { fits.add(i, fit); });
  return fits.finish(std::move(bandwidth));
}

Column fitPoints(const SortedSample& sample, const Tree& tree, const LocalModel& model, Values bandwidths) {
  Column fitted(sample.points());
  forEachFit(tree, model, {sample.x, bandwidths},
             [&](std::size_t i, const LocalFit& fit) { fitted[i] = fit.estimate(); });
  return fitted;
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
    return fitPoints(sample, weighted, model, bandwidthsFor(weighted));
  };
  const Column leeway = automatic ? leewayOf(bandwidthsFor(tree)) : Column();
  return robustnessWeights(sample, tree, options.robust, fit, 0, leeway);
}

}  // namespace kernreg
