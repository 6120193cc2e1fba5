#include "estimators/adaptive/model.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/design_effect.hpp"
#include "estimators/adaptive/outliers.hpp"

namespace kernreg::adaptive {
namespace {

// Stages 1 to 4, on finer bins for as long as the data show detail that the bins may be hiding.
Model fitWeighted(const Observations& data, const Binner& binner, Values robustness,
                  const ModelOptions& options) {
  const double finest = std::max(maxBins, binner.distinct() / minDistinctPerBin);
  double count = std::min(finest, options.fineness * binsFactor * root(binner.distinct(), 3));
  while (true) {
    Design design(binner.merge(count, robustness));
    const Candidates candidates = fitCandidates(design, options.withLocalLines);
    // Neighbours in x are not neighbours in time if they belong to different clusters.
    Noise noise = estimateNoise(design, candidates, options.allowCorrelation && data.clusters.empty(),
                                data.sharedNoise);
    noise.multiplyVariances(data.varianceFactor);
    const bool canRefine = design.bins.areMerged() && count < finest;
    // What looks like correlation may be a cycle of any length down to a few rows.
    if (canRefine && noise.autocorrelationScore > 3) {
      count = finest;
      continue;
    }
    ModelAverage average = averageCandidates(design, candidates, noise);
    if (canRefine && average.df > maxDfPerBin * design.bins.size()) {
      count = std::min(finest, 4 * count);
      continue;
    }
    Model model{std::move(design), std::move(noise), std::move(average)};
    if (!data.clusters.empty()) {
      model.clusters.emplace(data, robustness, model.design.bins, model.average.fit);
      averageForClusters(model, candidates);
    }
    return model;
  }
}

}  // namespace

Model fitModel(const Observations& data, const ModelOptions& options) {
  const Binner binner(data);
  Model model = fitWeighted(data, binner, {}, options);
  for (int pass = 0; pass < std::max(options.allowHuber ? 1 : 0, options.robustPasses); ++pass) {
    // The last pass's weights are no longer needed, and are as long as the data.
    model.weights = {};
    Reweighting reweighting = options.robustPasses > 0 ? rejectOutliers(data, binner.weightModel(), model)
                                                       : downweightTails(data, binner.weightModel(), model);
    if (reweighting.robustness.empty()) break;

    model = fitWeighted(data, binner, reweighting.robustness, options);
    model.noise.intervalFactor = reweighting.intervalFactor;
    for (double& variance : model.noise.rowVariance) variance *= reweighting.rowFactor;
    model.weights = std::move(reweighting.robustness);
    for (std::size_t i = 0; i < data.rows(); ++i) model.weights[i] *= data.weight(i);
  }
  return model;
}

}  // namespace kernreg::adaptive
