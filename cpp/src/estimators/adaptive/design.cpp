#include "estimators/adaptive/design.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/regression.hpp"
#include "estimators/adaptive/symmetric_walk.hpp"
#include "noise/constants.hpp"
#include "noise/variance_function.hpp"

namespace kernreg::adaptive {
namespace {

// How far each bin is from the line through its neighbours, squared and scaled to estimate the noise variance
// (Gasser, Sroka and Jennen-Steinmetz 1986).
Buffer<noise::SumOfSquares> pseudoResiduals(const Bins& bins) {
  Buffer<noise::SumOfSquares> squares(bins.size(), {0, 0.5});
  if (bins.size() < 3) return squares;
  for (int bin = 1; bin + 1 < bins.size(); ++bin) {
    const double u = (bins.x[bin] - bins.x[bin - 1]) / (bins.x[bin + 1] - bins.x[bin - 1]);
    const double miss = bins.y[bin] - mix(bins.y[bin - 1], bins.y[bin + 1], u);
    const double variance = 1 / bins.precision[bin] + square(1 - u) / bins.precision[bin - 1] +
                            square(u) / bins.precision[bin + 1];
    const auto reliability = [&](int k) { return std::min(1.0, bins.scatter[k].distinct); };
    // Neighbouring pseudo-residuals overlap, which halves what they tell.
    const double df = std::min({reliability(bin - 1), reliability(bin), reliability(bin + 1)}) / 2;
    squares[bin] = df * noise::SumOfSquares{square(miss) / variance, 1};
  }
  squares[0] = squares[1];
  squares[bins.size() - 1] = squares[bins.size() - 2];
  return squares;
}

}  // namespace

Design::Design(Bins merged) : bins(std::move(merged)), fitWeight(bins.size()) {
  std::optional<Axis> warped = warpedAxis(bins);
  axes = std::vector<Axis>(warped ? 2 : 1);
  axes[0] = linearAxis(bins);
  if (warped) axes[1] = std::move(*warped);

  Regression line;
  for (int bin = 0; bin < bins.size(); ++bin)
    line.add(bins.x[bin], bins.y[bin], bins.precision[bin] / bins.rows());
  varianceOfY = line.yy;

  const Buffer<noise::SumOfSquares> squares = pseudoResiduals(bins);
  typicalVariance = noise::typicalVariance(squares);
  roughVariance = noise::smoothVariance(squares, noise::varianceFloor * typicalVariance + minVariance(),
                                        bins.areOnCircle());

  double mean = 0;
  double meanLog = 0;
  for (const double variance : roughVariance) {
    mean += variance / bins.size();
    meanLog += std::log(variance) / bins.size();
  }
  const double geometricMean = exponential(meanLog);
  for (int bin = 0; bin < bins.size(); ++bin) {
    roughVariance[bin] /= geometricMean;
    // Weighting by the full precision would bias the fit, since the variance often moves with y.
    fitWeight[bin] = bins.weight[bin] / std::sqrt(roughVariance[bin]);
  }

  // A ridge is the noise variance over a coefficient's prior variance, so it fades as their ratio does. It
  // fades faster still, since the pseudo-residuals of clean data are mostly curvature, but keeps enough to
  // hold a window of few rows.
  if (line.unexplained() > 1e-12 * line.yy) {
    stiffness = std::clamp(square(mean / (cleanVarianceShare * line.unexplained())), 1e-6, 1.0);
  }
}

std::vector<int> placeKnots(Values position, Values spacings) {
  return symmetricWalk(static_cast<int>(position.size()) - 1, [&](int knot, int limit) {
    const int step = limit > knot ? 1 : -1;
    const auto isNear = [&](int bin) {
      return std::abs(position[bin] - position[knot]) <= std::min(spacings[knot], spacings[bin]);
    };
    int next = knot + step;
    while (next != limit && isNear(next + step)) next += step;
    return next;
  });
}

}  // namespace kernreg::adaptive
