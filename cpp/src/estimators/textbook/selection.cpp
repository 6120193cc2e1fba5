// A textbook estimator's bandwidth searches, and what they share with its intervals.

#include "estimators/adaptive/pilot.hpp"
#include "estimators/textbook/cache.hpp"
#include "kernels/constants.hpp"
#include "noise/weight_model.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// Under sampling weights, the choice of a bandwidth would be left to a few heavy rows.
Column precisionsOf(const Observations& rows) {
  const noise::WeightModel model(rows);
  Column precisions(rows.weights);
  for (double& weight : precisions) weight = weight > 0 ? model.precision(weight / model.unit()) : 0;
  return precisions;
}

}  // namespace

TextbookEstimator::PilotState::PilotState(const SortedSample& sample, Key key)
    : pilot(fitPilot(observationsOf(sample), key.robustPasses, key.correlation)) {
  Column factors(pilot->robustWeights());
  if (factors.empty()) return;
  for (std::size_t row = 0; row < factors.size(); ++row)
    factors[row] /= factors[row] > 0 ? sample.weight(row) : 1;
  robustMasses.emplace(sample.x, sample.masses(factors), sample.circle);
}

TextbookEstimator::PilotState& TextbookEstimator::pilotState() {
  const PilotState::Key key{options_.robustPasses, options_.correlation};
  return data_.cache<Cache>().pilot.get(key, data_.sorted(), key);
}

const Pilot& TextbookEstimator::pilot() {
  return *pilotState().pilot;
}

Observations TextbookEstimator::pilotObservations() {
  Observations rows = observationsOf(data_.sorted());
  if (options_.robustPasses > 0 && !pilot().robustWeights().empty()) rows.weights = pilot().robustWeights();
  return rows;
}

const Tree& TextbookEstimator::pilotMasses() {
  if (options_.robustPasses == 0) return masses();
  const std::optional<Tree>& robust = pilotState().robustMasses;
  return robust ? *robust : masses();
}

const Variances& TextbookEstimator::variances(IntervalOptions::Method method) {
  const Variances::Spec spec{&intervalMasses(), weighsBySpacing(), options_.family, method};
  return pilotState().variances.get(spec, spec, pilotObservations(), pilot(), data_.facts().response);
}

Selection TextbookEstimator::search(const Selector& selector) {
  const auto lazyPilot = [&]() -> const Pilot& { return pilot(); };
  const auto lazyVariances = [&]() -> const Variances& {
    return variances(IntervalOptions::Method::analytic);
  };
  const auto crossValidate = [&](Sample rows) {
    PreparedSample other(std::move(rows));
    return rebuilt(options_, other)->search(selectorNamed("cv")).bandwidth;
  };
  Observations rows = pilotObservations();
  const bool goesByPrecision =
      options_.smoother.guarded && data_.facts().weightType == WeightType::relative && rows.counts.empty();
  const Column precisions = goesByPrecision ? precisionsOf(rows) : Column();
  if (goesByPrecision) rows.weights = precisions;
  const SelectionSources sources{data_.sorted(), lazyPilot,    lazyVariances,
                                 crossValidate,  likelihood(), goesByPrecision};
  const BandwidthProblem problem(selector.name, equivalent(), rows, pilotMasses(), sources);
  if (sources.likelihood && !selector.takesFamily) problem.refuse("is not defined for a family");
  return selector.select(problem);
}

BandwidthSelection TextbookEstimator::selectBandwidth() {
  if (options_.selector == nullptr) failOption("bandwidth", {"bandwidth must be the name of a selector."});
  const Kernel& kernel = options_.smoother.kernel;
  if (kernel.function != nullptr) {
    // A caller's function may change between calls, so its answer is not kept.
    if (!options_.smoother.guarded) return search(*options_.selector).report();
    // It is summed directly, so "auto" searches with the Gaussian of the same spread.
    TextbookOptions gaussian = options_;
    gaussian.smoother.kernel = kernelNamed("gaussian");
    return Selection{rebuilt(gaussian, data_)->selectBandwidth().bandwidth / kernelSpread(kernel)}.report();
  }

  const Cache::SearchKey key{options_.selector,
                             &masses(),
                             kernel.name,
                             equivalent().degree,
                             options_.smoother.derivative,
                             options_.family,
                             {options_.robustPasses, options_.correlation}};
  auto& searches = data_.cache<Cache>().searches;
  for (const auto& [done, selection] : searches) {
    if (done == key) return selection;
  }
  return searches.emplace_back(key, search(*options_.selector).report()).second;
}

}  // namespace kernreg
