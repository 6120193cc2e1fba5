#include "estimators/quantile/band.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"
#include "inference/tube.hpp"
#include "inference/tube_walk.hpp"

namespace kernreg::quantile_regression {

namespace {

// A curve that is straight along a warped axis, or follows the pilot, has more detail than its windows say.
Column lengthsOfDetail(const QuantileCurve& curve) {
  const adaptive::Bins& bins = curve.data().design.bins;
  Column lengths = curve.atBins().bandwidths.copy();
  for (int bin = 0; bin < bins.size(); ++bin) {
    const double sharePerDf = bins.rowsIn(bin) / bins.rows() / curve.atBins().leverage[bin];
    lengths[bin] = std::clamp(bins.range * sharePerDf / 2, lengths[bin] / 16, lengths[bin]);
  }
  return lengths;
}

// At each bin, with the allowance for bias.
Column standardErrors(const QuantileCurve& curve, const IntervalOptions& options, TubeWalk& walk) {
  const bool simultaneous = options.kind == IntervalOptions::Kind::simultaneous;
  const Column lengths = lengthsOfDetail(curve);
  const Smoothing smoothing = curve.data().along(0, lengths, 1);
  const std::vector<int> knots = knotsFor(smoothing);
  Column errors(knots.size());
  for (std::size_t k = 0; k < knots.size(); ++k) {
    auto [weights, bias, variance] = curve.linearise(knots[k]);
    for (int bin = 0; bin < curve.data().size(); ++bin) {
      if (weights[bin] == 0) continue;
      weights[bin] *= std::sqrt(curve.varianceOf(bin));
      variance += square(weights[bin]);
    }
    if (simultaneous) walk.step(0, std::move(weights));
    if (options.correctBias) {
      const double squaredBias = square(bias) + disagreementAllowance * curve.atBins().disagreement[knots[k]];
      variance = selectionAllowance * variance + (simultaneous ? simultaneousAllowance : 1) * squaredBias;
    }
    errors[k] = std::sqrt(variance);
  }
  return interpolate(smoothing, knots, errors);
}

}  // namespace

Band::Band(const QuantileCurve& curve, const IntervalOptions& options) : curve_(curve) {
  const Binned& data = curve.data();
  const Spread& spread = curve.model().spread;
  requireResiduals(data.pilot.model.noise.df, data.design.bins.rows());
  TubeWalk walk(data.size(), options);
  Column below = standardErrors(curve, options, walk);
  Column above = below.copy();
  critical_ = walk.criticalValue(spread.df);

  const double outwardness = 2 * curve.model().level - 1;
  for (int bin = 0; bin < data.size(); ++bin) {
    const double mean = spread.mean[bin];
    const double logits = std::min(below[bin] / mean, 2.0);
    // The spread of one side is noisy, so it is drawn halfway to the mean.
    below[bin] *= mix(1.0, spread.below[bin] / mean, 0.5);
    above[bin] *= mix(1.0, spread.above[bin] / mean, 0.5);
    (outwardness < 0 ? below : above)[bin] *= 1 + tailAllowance * logits * std::abs(outwardness);
  }
  below_ = {data.design.bins.x, below, data.period()};
  above_ = {data.design.bins.x, above, data.period()};
}

// Away from the bins, the error of the slope builds up.
double Band::widening(double x) const {
  const Binned& data = curve_.data();
  const Column& position = data.design.bins.x;
  const int last = data.size() - 1;
  if (last == 0) return 1;
  const int right = static_cast<int>(std::ranges::lower_bound(position, x) - position.begin());
  if (data.period() == 0 && (right == 0 || right > last)) {
    const int end = std::min(right, last);
    return 1 + 2 * std::abs(x - position[end]) / curve_.baseline(end);
  }
  const double toLeft = x - (right > 0 ? position[right - 1] : position[last] - data.period());
  const double toRight = (right <= last ? position[right] : position[0] + data.period()) - x;
  const Column& bandwidths = curve_.atBins().bandwidths;
  const double bandwidth =
      std::min(bandwidths[right % data.size()], bandwidths[(right + last) % data.size()]);
  return std::sqrt(1 + square(2 * toLeft * toRight / ((toLeft + toRight) * bandwidth)));
}

Extent Band::at(double x) const {
  const double centre = curve_.at(x);
  const double factor = widening(x);
  const Column& position = curve_.data().design.bins.x;
  // In a gap, the error levels off at the size of the curve's own swings.
  const bool isInside = curve_.data().period() > 0 || (position.front() < x && x < position.back());
  const double swing = isInside ? std::sqrt(curve_.data().pilot.model.design.varianceOfY) : infinity;
  const auto reach = [&](double error) { return critical_ * std::min(factor * error, error + swing); };
  return {centre - reach(below_.at(x)), centre + reach(above_.at(x))};
}

}  // namespace kernreg::quantile_regression
