#include "multivariate/fit/interval.hpp"

#include <algorithm>
#include <cmath>

#include "inference/families.hpp"
#include "inference/tube.hpp"
#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"
#include "multivariate/regression/regression.hpp"
#include "numerics/error.hpp"

namespace kernreg::multivariate {
namespace {

constexpr std::size_t rowsForPooledNoise = 200;
constexpr double widestInSpreads = 0.45;

// A fit whose bias is small beside its own standard error (Calonico, Cattaneo and Farrell 2018): the same
// window with the next terms of the polynomial. Levels have no such terms, so each λ is squared instead.
Smoothing lessBiased(const SmoothingChoice& choice, const Sample& sample) {
  Smoothing smoothing = choice.smoothing;
  std::vector<double>& inverseBandwidth = smoothing.window.inverseBandwidth;
  smoothing.degree = std::max(2, smoothing.degree + 1);
  for (int j = sample.continuous; j < sample.columns(); ++j) inverseBandwidth[j] *= 2;
  if (!choice.followsData || smoothing.neighbours) return smoothing;

  // A criterion smooths away a bend that the noise hides, but the interval must still allow for one.
  const double widest =
      widestInSpreads * std::sqrt(sample.continuous) * widthPerGaussian(*smoothing.window.kernel);
  for (int j = 0; j < sample.continuous; ++j) {
    inverseBandwidth[j] =
        std::max(inverseBandwidth[j], 1 / (widest * robustSpread(sample.data.x.column(j), sample.counts())));
  }
  return smoothing;
}

struct PointInterval {
  Extent ends;
  double standardError;
};

PointInterval symmetricLimits(double centre, const Uncertainty& found, const IntervalOptions& options) {
  double variance = found.variance;
  double df = found.df;
  if (options.kind == IntervalOptions::Kind::prediction && found.noise > 0) {
    variance += found.noise;
    df = 1 / (square(found.variance / variance) / found.df + square(found.noise / variance) / found.noiseDf);
  }
  const double margin = criticalValue(options.level, df) * std::sqrt(variance);
  return {{centre - margin, centre + margin}, std::sqrt(found.variance)};
}

// To first order, local likelihood has the variance of least squares in the same window. Rows that vary more
// than their family allows count for less.
PointInterval familyLimits(LocalEstimator& local, Family family, const Uncertainty& found, double level) {
  const double expected = varianceOfMean(family, local.fit().mean());
  const double rows = found.rows / (expected > 0 && found.noise > expected ? found.noise / expected : 1);
  const double centre = local.finish();
  const auto [lower, upper] = scoreInterval(family, centre, square(criticalValue(level, infinity)) / rows);
  return {{lower, upper}, std::sqrt(varianceOfMean(family, centre) / rows)};
}

}  // namespace

// Generalised cross-validation over some of the rows. NaN if the fit passes through them all.
double Regression::pooledNoise() const {
  LocalEstimator local(sample_, tree(), choice_.smoothing);
  double squares = 0;
  double df = 0;
  for (const std::uint32_t row : systematicSample(sample_.data, sample_.counts(), rowsForPooledNoise)) {
    const double weight = sample_.frequency ? 1 : sample_.data.weight(row);
    if (weight == 0 || !local.fitAt(sample_.data.x.row(row))) continue;
    const NormalEquations& equations = local.fit().equations();
    squares += weight * square(sample_.data.y[row] - sample_.centre - equations.coefficients()[0]);
    df += weight * square(1 - weight * equations.influence()[0]);
  }
  return df > 1e-6 ? squares / df : notANumber;
}

Band Regression::interval(const Table& locations, const IntervalOptions& options) const {
  if (options_.algorithm == Algorithm::binned) {
    failOption("algorithm",
               {"interval needs the rows themselves, which algorithm \"binned\" does not keep."});
  }
  if (options_.family != Family::gaussian && options.kind == IntervalOptions::Kind::prediction) {
    failOption("kind", {"kind \"prediction\" needs family \"gaussian\"."});
  }

  LocalEstimator local(sample_, tree(),
                       options.correctBias ? lessBiased(choice_, sample_) : choice_.smoothing);
  std::optional<double> pooled;
  const auto pooledOnce = [&] { return pooled ? *pooled : pooled.emplace(pooledNoise()); };

  const auto blank = [&] { return Column(locations.rows(), notANumber); };
  Band band{predict(locations), blank(), blank(), blank()};
  forEachPending(prepare(locations), [&](std::size_t location, Values at) {
    if (std::isnan(band.y[location]) || !local.fitAt(at)) return;
    const Uncertainty found = uncertaintyOf(local.fit(), sample_.frequency, pooledOnce);
    const PointInterval limits = options_.family == Family::gaussian
                                     ? symmetricLimits(sample_.centre + local.finish(), found, options)
                                     : familyLimits(local, options_.family, found, options.level);
    band.standardError[location] = yUnit_ * limits.standardError;
    band.lower[location] = std::min(yUnit_ * limits.ends.min, band.y[location]);
    band.upper[location] = std::max(yUnit_ * limits.ends.max, band.y[location]);
  });
  return band;
}

}  // namespace kernreg::multivariate
