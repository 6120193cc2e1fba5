#include "estimators/quantile/curve.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"
#include "numerics/moments.hpp"

namespace kernreg::quantile_regression {
namespace {

std::vector<Column> adjustedBandwidths(const Model& model, double adjust) {
  std::vector<Column> adjusted(model.components.size());
  for (std::size_t k = 0; k < adjusted.size(); ++k) {
    adjusted[k] = model.components[k].bandwidths.copy();
    for (double& bandwidth : adjusted[k]) bandwidth *= adjust;
  }
  return adjusted;
}

}  // namespace

QuantileCurve::QuantileCurve(const Binned& data, const Model& model, double adjust)
    : data_(data),
      model_(model),
      adjust_(adjust),
      adjustedPilot_(adjust == 1 ? nullptr : data.adjustedFrame(adjust)),
      pilot_(adjustedPilot_ ? *adjustedPilot_ : data.frame),
      identity_(Frame::identity(data.size())),
      pilotPrecision_(precisionOf(data.distributions, model.level, model.spread.mean, pilot_)),
      identityPrecision_(precisionOf(data.distributions, model.level, model.spread.mean, identity_)),
      bandwidths_(adjustedBandwidths(model, adjust)),
      atBins_(average()),
      interpolant_(data.design.bins.x, atBins_.values, data.period()) {}

QuantileCurve::AtBins QuantileCurve::average() const {
  const adaptive::Design& design = data_.design;
  const CheckLoss loss = checkLossOf(data_, model_.level, model_.spread, finalRounding);
  const auto zeros = [&] { return Column(data_.size(), 0.0); };
  AtBins sums{zeros(), zeros(), zeros(), zeros()};
  Column totals = zeros();
  for (std::size_t k = 0; k < model_.components.size(); ++k) {
    const Component& component = model_.components[k];
    const auto [axis, degree, followsPilot] = component.family;
    Smoothing smoothing = data_.along(axis, bandwidths_[k], degree);
    if (model_.hasGivenBandwidth) smoothing.spacing = fineKnotSpacing;
    const LocalQuantiles fit =
        fitQuantiles(loss, followsPilot ? pilot_ : identity_, smoothing, component.roughFit);

    for (int bin = 0; bin < data_.size(); ++bin) {
      const double weight = component.weights[bin];
      if (weight == 0) continue;
      // West's update of a weighted mean and variance.
      totals[bin] += weight;
      const double difference = fit.values[bin] - sums.values[bin];
      sums.values[bin] += weight / totals[bin] * difference;
      sums.disagreement[bin] += weight * (1 - weight / totals[bin]) * square(difference);
      const double stretch = design.axes[axis].stretch(design.bins.x[bin]);
      sums.bandwidths[bin] += weight * std::log(bandwidths_[k][bin] * stretch);
      sums.leverage[bin] += weight * std::max(fit.leverage[bin], followsPilot ? pilot_.leverage[bin] : 0);
    }
  }
  for (double& bandwidth : sums.bandwidths) bandwidth = exponential(bandwidth);
  return sums;
}

double QuantileCurve::baseline(int bin) const {
  const Column& position = data_.design.bins.x;
  const double length = position.back() - position.front();
  return std::clamp(atBins_.bandwidths[bin], length / 4, length);
}

double QuantileCurve::at(double x) const {
  const Column& position = data_.design.bins.x;
  const double beyond = x - std::clamp(x, position.front(), position.back());
  const double value = interpolant_.at(x);
  if (beyond == 0 || position.size() == 1 || data_.period() > 0) return value;
  const int end = beyond < 0 ? 0 : data_.size() - 1;
  const double step = std::copysign(baseline(end), beyond);
  return value + (value - interpolant_.at(position[end] - step)) * (beyond / step);
}

double QuantileCurve::df() const {
  return sumOf(atBins_.leverage);
}

QuantileCurve::Linearisation QuantileCurve::linearise(int centre) const {
  Linearisation result{Column(data_.size(), 0.0)};
  double pilotSd = 0;
  for (std::size_t k = 0; k < model_.components.size(); ++k) {
    const double share = model_.components[k].weights[centre];
    if (share == 0) continue;
    const auto [axis, degree, followsPilot] = model_.components[k].family;
    const Frame& frame = followsPilot ? pilot_ : identity_;
    const auto standardised = [&](int bin) {
      return (atBins_.values[bin] - frame.offset[bin]) / frame.scale[bin];
    };
    const Values precision = followsPilot ? pilotPrecision_ : identityPrecision_;
    const Window window(data_.along(axis, bandwidths_[k], degree), precision, centre);
    for (const Window::Term& term : window.terms()) {
      const double weight = share * window.weight(term) * frame.scale[centre];
      result.weights[term.bin] += weight / frame.scale[term.bin];
      result.bias += weight * (standardised(term.bin) - standardised(centre));
    }
    if (!followsPilot) continue;
    // The error of the pilot's scale counts by how far out the quantile lies, and by how long that tail is.
    const double tail = model_.spread.mean[centre] / pilot_.scale[centre];
    result.bias -= share * standardised(centre) * pilot_.scale[centre] * pilot_.scaleMiss[centre];
    const double own = window.leveragePerPrecision() * precision[centre];
    const double ofLocation = std::max(0.0, pilot_.leverage[centre] - own);
    const double ofScale =
        std::max(0.0, pilot_.scaleLeverage[centre] - own) * square(standardised(centre) * tail);
    pilotSd +=
        share * pilot_.scale[centre] * std::sqrt((ofLocation + ofScale) / data_.effectiveRowsIn(centre));
  }
  result.pilotVariance = square(pilotSd);
  return result;
}

double QuantileCurve::varianceOf(int bin) const {
  return square(model_.spread.mean[bin]) / (data_.effectiveRowsIn(bin) * model_.level * (1 - model_.level));
}

}  // namespace kernreg::quantile_regression
