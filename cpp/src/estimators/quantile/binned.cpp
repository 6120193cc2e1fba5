#include "estimators/quantile/binned.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"

namespace kernreg::quantile_regression {
namespace {

adaptive::Bins binsOf(const Pilot& pilot, double count) {
  Observations rows = pilot.rows;
  rows.y = pilot.latent;
  return adaptive::Binner(rows).merge(count);
}

Column trendAt(const adaptive::Bins& bins, const adaptive::AveragedCurve& curve) {
  Column trend = bins.x.copy();
  for (double& value : trend) value = curve.at(value);
  return trend;
}

double effectiveRowsOf(const Binned& data) {
  double squares = 0;
  for (int bin = 0; bin < data.size(); ++bin) squares += data.distributions.squaredWeight(bin);
  return square(data.design.bins.rows()) / (squares * data.designEffect());
}

}  // namespace

Binned::Binned(const Pilot& rows, double count) : Binned(rows, count, {rows.model, 1, 0}) {}

Binned::Binned(const Pilot& rows, double count, const adaptive::AveragedCurve& location)
    : pilot(rows),
      design(binsOf(pilot, count)),
      distributions(pilot, design.bins, trendAt(design.bins, location)),
      effectiveRows(effectiveRowsOf(*this)),
      frame(frameOf(location)) {}

double Binned::designEffect() const {
  return std::max(1.0, pilot.model.noise.designEffect * pilot.model.clusterFactor);
}

std::shared_ptr<const PilotFrame> Binned::adjustedFrame(double adjust) const {
  if (adjust != lastAdjust_) {
    lastFrame_ = std::make_shared<PilotFrame>(frameOf({pilot.model, adjust, 0}));
    lastAdjust_ = adjust;
  }
  return lastFrame_;
}

PilotFrame Binned::frameOf(const adaptive::AveragedCurve& curve) const {
  const adaptive::Bins& bins = design.bins;
  PilotFrame result{{trendAt(bins, curve), Column(size())}, Column(size()), {}, Column(size())};
  for (int bin = 0; bin < size(); ++bin) {
    const double variance = curve.rowVarianceAt(curve.locate(bins.x[bin])) + distributions.cellVariance(bin);
    // The floor is the rounding error of the location.
    result.scale[bin] = std::log(variance + square(1e-12 * result.offset[bin]) + 1e-200) / 2;
    result.leverage[bin] = std::min(1.0, bins.weight[bin] * curve.leveragePerWeightAt(bins.x[bin]));
  }

  const Column bandwidths =
      adaptive::bandwidthsFor(bins, design.axes[evenAxis()], curve.adjust() * scaleSpan, 0);
  const auto mean = [&](const Window& window) { return window.fit(result.scale)[0]; };
  auto [logScale, leverage] = fitLocally(along(evenAxis(), bandwidths, 1), bins.weight, mean);
  for (int bin = 0; bin < size(); ++bin) {
    result.scaleMiss[bin] = result.scale[bin] - logScale[bin];
    result.scale[bin] = exponential(logScale[bin]);
    leverage[bin] *= bins.weight[bin];
  }
  result.scaleLeverage = std::move(leverage);
  return result;
}

double binCount(const Pilot& pilot, std::optional<double> bandwidth) {
  const adaptive::Bins& bins = pilot.model.design.bins;
  double count = binsFactor * root(bins.distinctX, 4);
  if (!bandwidth) return std::max(count, binsPerDf * pilot.model.average.df);
  // Doubling lets a slider keep its bins for a while.
  const double needed = binsPerBandwidth * (bins.x.back() - bins.x.front()) / (bins.scale * *bandwidth);
  while (count < needed && count < bins.distinctX) count *= 2;
  return count;
}

}  // namespace kernreg::quantile_regression
