#include "estimators/adaptive/model.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/dependence.hpp"
#include "estimators/adaptive/outliers.hpp"
#include "numerics/extent.hpp"

namespace kernreg::adaptive {
namespace {

// Stages 1 to 5, on finer runs for as long as the data show detail that the runs may be hiding.
Model fitAsWeighted(const Observations& data, const WeightLaw& law, const ModelOptions& options) {
  const Census census = takeCensus(data);
  const double finest = std::max(maxRuns, census.sites / minRowsPerRun);
  double resolution = std::clamp(
      options.fineness * runsFactor * exponential(runsExponent * std::log(census.rows)), minRuns, finest);
  while (true) {
    Design design(mergeRuns(data, census, resolution, law));
    const Candidates candidates = fitCandidates(design);
    const Dependence dependence =
        judgeDependence(design, candidates, options.allowCorrelation, !data.scatter.empty());
    const Candidate& pilot = candidates[dependence.pilot];

    if (design.runs.merged() && resolution < finest) {
      // What looks like correlation may be a cycle of any length down to a few rows.
      if (dependence.structured) {
        resolution = finest;
        continue;
      }
      if (pilot.df > maxDfPerRun * design.runs.size()) {
        resolution = std::min(finest, refinement * resolution);
        continue;
      }
    }
    Noise noise = estimateNoise(design, pilot, dependence);
    Blend blend = blendCandidates(design, candidates, noise);
    return {law, std::move(design), std::move(noise), std::move(blend), {}};
  }
}

}  // namespace

Model fitModel(const Observations& data, const ModelOptions& options) {
  const WeightLaw law(data);
  Model model = fitAsWeighted(data, law, options);
  for (int pass = 0; pass < std::max(options.mayTemper ? 1 : 0, options.robustPasses); ++pass) {
    // The last pass's weights are no longer needed, and are as long as the data.
    model.weights = {};
    Reweighting reweighting =
        options.robustPasses > 0 ? rejectOutliers(data, model) : temperTails(data, model);
    // Residuals that have underflowed leave no row with a weight.
    if (!(extentOf(reweighting.weights).max > 0)) break;

    Observations reweighted = data;
    reweighted.weights = reweighting.weights;
    model = fitAsWeighted(reweighted, law, options);
    model.weights = std::move(reweighting.weights);
    model.noise.intervalFactor *= reweighting.intervalFactor;
    model.noise.rowFactor *= reweighting.rowFactor;
  }
  return model;
}

}  // namespace kernreg::adaptive
