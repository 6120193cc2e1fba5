#include "estimators/adaptive/design_effect.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "estimators/adaptive/averaged_curve.hpp"
#include "numerics/model_weights.hpp"

namespace kernreg::adaptive {
namespace {

// The squared errors of predicting each cluster without it, over the variance of a row. Leaving a cluster out
// moves a linear smoother by its own part of the residuals, over the weight that the others have.
double crossValidate(const Model& model, const ClusterSums& clusters) {
  const Bins& bins = model.design.bins;
  const AveragedCurve curve(model, 1, 0);
  const Column misses = curve.misses();
  const Buffer<Knot>& knots = curve.knots();
  double score = 0;
  int bin = 0;
  for (std::size_t k = 0; k < knots.size(); ++k) {
    const auto sums = clusters.contributions(0, curve.weightsAt(knots[k].x), misses);
    const double halfway = k + 1 < knots.size() ? (knots[k].x + knots[k + 1].x) / 2 : infinity;
    for (; bin < bins.size() && bins.x[bin] < halfway; ++bin) {
      for (const ClusterSums::Cell& cell : clusters.cellsOf(bin)) {
        const ClusterSums::Contribution& own = sums[cell.cluster];
        const double change = own.residual / std::max(1 - own.weight, 1 / bins.rows());
        const double error = cell.residual / cell.share + misses[bin] + change;
        score += bins.precision[bin] * cell.share * square(error) / model.noise.rowVariance[bin];
      }
    }
  }
  return score;
}

}  // namespace

void averageForClusters(Model& model, const Candidates& candidates) {
  if (!model.clusters) return;
  const auto useDoublings = [&](double doublings) {
    model.clusterFactor = exponential(doublings * std::numbers::ln2);
    model.average = averageCandidates(model.design, candidates, model.noise, model.clusterFactor);
  };
  // From a half, since a shift of the whole cluster does not make the curve rough, up to the cluster's size.
  const double clusterSize = model.design.bins.rows() / model.clusters->count();
  Column scores(static_cast<std::size_t>(std::ilogb(std::max(clusterSize, 1.0)) + 4));
  for (std::size_t k = 0; k < scores.size(); ++k) {
    useDoublings(static_cast<double>(k) - 1);
    scores[k] = crossValidate(model, *model.clusters);
  }
  const auto meanDoublings = [&](double designEffect) {
    Column weights = scores.copy();
    for (double& weight : weights) weight /= designEffect;
    toModelWeights(weights);
    double mean = -1;
    for (std::size_t k = 0; k < weights.size(); ++k) mean += weights[k] * static_cast<double>(k);
    return mean;
  };
  // The scores are themselves noisier by the design effect.
  useDoublings(meanDoublings(exponential(std::max(0.0, meanDoublings(1)) * std::numbers::ln2)));
}

}  // namespace kernreg::adaptive
