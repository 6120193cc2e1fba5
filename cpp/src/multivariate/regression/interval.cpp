#include "multivariate/fit/interval.hpp"

#include <algorithm>
#include <cmath>

#include "inference/families.hpp"
#include "inference/tube.hpp"
#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"
#include "multivariate/fit/cluster_sandwich.hpp"
#include "multivariate/regression/regression.hpp"
#include "numerics/error.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::multivariate {
namespace {

constexpr std::size_t rowsForPooledNoise = 200;
constexpr double widestInSpreads = 0.45;
// Beyond so many rows an interval comes from cells. No side is so long that the rows' slope would be lost.
constexpr std::size_t maxUnpooledRows = 1500;
constexpr CellBudget cellsForIntervals{.inWindow = 600, .maxSide = 0.8};
constexpr double maxSideForLikelihoods = 0.5;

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
// than their family allows, or that share their noise, count for less.
PointInterval familyLimits(LocalEstimator& local, Family family, const Uncertainty& found, double level,
                           bool sharesNoise) {
  const double expected = varianceOfMean(family, local.fit().mean());
  double rows = found.rows / (expected > 0 && found.noise > expected ? found.noise / expected : 1);
  if (sharesNoise && expected > 0) rows = std::min(rows, expected / found.variance);
  const double centre = local.finish();
  const auto [lower, upper] =
      scoreInterval(family, centre, square(criticalValue(level, sharesNoise ? found.df : infinity)) / rows);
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

std::optional<Pooling> Regression::intervalPooling(const Smoothing& smoothing) const {
  Pooling pooling{.withNoise = true};
  if (choice_.units && choice_.units->areCommon()) pooling.units = choice_.units->labels;
  if (options_.mayPool && smoothing.window.isGaussian() && sample_.size() > maxUnpooledRows) {
    pooling.budget = cellsForIntervals;
    if (options_.family != Family::gaussian) pooling.budget->maxSide = maxSideForLikelihoods;
  }
  // A span counts rows.
  if (smoothing.neighbours || (!pooling.budget && pooling.units.empty())) return {};
  return pooling;
}

Band Regression::interval(const Table& locations, const IntervalOptions& options) const {
  if (options_.algorithm == Algorithm::binned) {
    failOption("algorithm",
               {"interval needs the rows themselves, which algorithm \"binned\" does not keep."});
  }
  if (options_.family != Family::gaussian && options.kind == IntervalOptions::Kind::prediction) {
    failOption("kind", {"kind \"prediction\" needs family \"gaussian\"."});
  }

  const Smoothing smoothing = options.correctBias ? lessBiased(choice_, sample_) : choice_.smoothing;
  const std::optional<Pooling> pooling = intervalPooling(smoothing);
  std::unique_ptr<PooledEstimator>& ofCells = pooledForIntervals_[options.correctBias ? 1 : 0];
  if (pooling && !ofCells) ofCells = std::make_unique<PooledEstimator>(sample_, smoothing, *pooling);
  std::optional<LocalEstimator> ofRows;
  LocalEstimator& local = pooling ? ofCells->local() : ofRows.emplace(sample_, tree(), smoothing);

  std::optional<ClusterSandwich> sandwich;
  if (!sample_.data.clusters.empty())
    sandwich.emplace(local.fit().rows().sample(), local.fit().equations().terms());
  const bool sharesNoise = sandwich || (pooling && !pooling->units.empty());
  std::optional<double> pooled;
  const auto pooledOnce = [&] { return pooled ? *pooled : pooled.emplace(pooledNoise()); };

  const auto blank = [&] { return Column(locations.rows(), notANumber); };
  Band band{{}, blank(), blank(), blank()};
  const auto storeLimits = [&](std::size_t location, Values at) {
    if (!local.fitAt(at)) return;
    Uncertainty found = uncertaintyOf(local.fit(), pooledOnce);
    if (sandwich) {
      const auto [variance, df] = (*sandwich)(local.fit(), pooledOnce);
      found.variance = variance;
      found.df = df;
    }
    const PointInterval limits =
        options_.family == Family::gaussian
            ? symmetricLimits(sample_.centre + local.finish(), found, options)
            : familyLimits(local, options_.family, found, options.level, sharesNoise);
    band.standardError[location] = yUnit_ * limits.standardError;
    band.lower[location] = yUnit_ * limits.ends.min;
    band.upper[location] = yUnit_ * limits.ends.max;
  };
  ProgressStage stage(0, 0.8);
  forEachPending(
      prepare(locations), [&]() -> LocalEstimator& { return local; }, 2 + passesToEstimate(), storeLimits);
  stage.advance(1);
  band.y = predict(locations);
  for (std::size_t i = 0; i < band.y.size(); ++i) {
    if (std::isnan(band.y[i])) band.lower[i] = band.upper[i] = band.standardError[i] = notANumber;
    band.lower[i] = std::min(band.lower[i], band.y[i]);
    band.upper[i] = std::max(band.upper[i], band.y[i]);
  }
  return band;
}

}  // namespace kernreg::multivariate
