#include "estimators/quantile/spread.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"

namespace kernreg::quantile_regression {
namespace {

// Beside the pilot's scale. It keeps rows that tie exactly from claiming an infinite density.
constexpr double minSpread = 0.002;
// Of the loss, likewise, while the spread is not yet known.
constexpr double rounding = 0.06;

double informationAt(const Binned& data, double level) {
  return data.effectiveRows * level * (1 - level);
}

}  // namespace

Spread spreadAbout(const Binned& data, double level, Values curve) {
  const adaptive::Bins& bins = data.design.bins;
  const Column& scale = data.frame.scale;
  const double information = informationAt(data, level);
  const double windowInformation = spreadInformation * root(std::max(information, 1.0), 3);
  // The kernel weighs about 3.7 bandwidths' worth of rows.
  const Column bandwidths(data.size(), std::min(windowInformation / information / 3.7, 10.0));
  Column ranks(data.size());
  for (int bin = 0; bin < data.size(); ++bin) ranks[bin] = bins.rank(bin);

  // Levels with no rows beyond them would all give the last row.
  const double maxLogit = std::max(0.0, std::log(bins.rows() / 1.5) - logitStep);
  const double logit = std::clamp(std::log(level / (1 - level)), -maxLogit, maxLogit);
  const Frame frame{Column(curve), scale.copy()};
  const auto quantileAt = [&](double step, Values start) {
    const double shifted = 1 / (1 + exponential(-logit - step));
    const CheckLoss loss(data.distributions, shifted, scale, rounding);
    return fitQuantiles(loss, frame, {ranks, data.period() > 0 ? 1.0 : 0.0, bandwidths, 0}, start).values;
  };

  Column centre = quantileAt(0, curve);
  Spread spread{quantileAt(-logitStep, centre),
                quantileAt(logitStep, centre),
                Column(data.size()),
                {},
                std::min(information, windowInformation) * 4 * logitStep};
  for (int bin = 0; bin < data.size(); ++bin) {
    const double floor = minSpread * scale[bin];
    spread.below[bin] = std::max(floor, (centre[bin] - spread.below[bin]) / logitStep);
    spread.above[bin] = std::max(floor, (spread.above[bin] - centre[bin]) / logitStep);
    spread.mean[bin] = (spread.below[bin] + spread.above[bin]) / 2;
  }
  spread.centre = std::move(centre);
  return spread;
}

CheckLoss checkLossOf(const Binned& data, double level, const Spread& spread, double roundingShare) {
  const double logits = lossRounding / root(informationAt(data, level), 3);
  return {data.distributions, level, spread.mean, roundingShare * std::min(logits, maxLossRounding)};
}

}  // namespace kernreg::quantile_regression
