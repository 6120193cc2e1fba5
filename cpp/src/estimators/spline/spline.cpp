#include "estimators/spline/spline.hpp"

#include <cmath>

#include "data/pooling.hpp"
#include "estimators/spline/posterior.hpp"
#include "inference/diagnostics.hpp"
#include "inference/tube.hpp"
#include "numerics/error.hpp"
#include "numerics/search.hpp"

namespace kernreg {
namespace {

// As a share of the interquartile range of the distinct x.
constexpr double tieTolerance = 1e-6;

double tieWidth(const SortedSample& sample, std::span<const Mass> masses) {
  const Indices kept =
      rowsWhere(masses.size(), [&](std::size_t point) { return masses[point].weight() > 0; });
  return tieTolerance * interquartileRangeOfSorted(gather(sample.x, kept));
}

// The points of positive weight. Those too close to tell apart are pooled, since a slope between them would
// be noise over next to nothing.
class Knots {
 public:
  explicit Knots(PreparedSample& data) : Knots(data.sorted(), data.sorted().masses()) {}

  SplinePoints points() const { return {bins_.x, bins_.masses, range_}; }
  const SplineNoise& noise() const { return noise_; }

  // Each of some increasing x, or its knot's if it was pooled into one.
  Column placesOf(Values x) const {
    Column places(x);
    std::size_t knot = 0;
    for (double& place : places) {
      knot = nearestKnot(place, knot);
      if (std::abs(place - bins_.x[knot]) <= tieWidth_) place = bins_.x[knot];
    }
    return places;
  }

  std::size_t nearestKnot(double x, std::size_t hint) const {
    const auto isNearerToNext = [&](std::size_t knot) { return bins_.x[knot + 1] - x < x - bins_.x[knot]; };
    return partitionPointNear(hint, bins_.x.size() - 1, isNearerToNext);
  }

  double lambdaByGcv() {
    if (!gcvLambda_) gcvLambda_ = kernreg::lambdaByGcv(points(), noise_);
    return *gcvLambda_;
  }

 private:
  Knots(const SortedSample& sample, Buffer<Mass> masses)
      : noise_(sample, masses),
        tieWidth_(tieWidth(sample, masses)),
        bins_(pool(sample.x, std::move(masses), {tieWidth_})),
        range_(bins_.x.size() > 1 ? sample.xExtent.length() : 1) {
    noise_.setKnots(static_cast<double>(bins_.x.size()), bins_.scatter);
  }

  SplineNoise noise_;
  double tieWidth_;
  PooledPoints bins_;
  double range_;
  std::optional<double> gcvLambda_;
};

struct SplineOptions {
  // The λ of Σ w (y − f)² + λ ∫ f″², or else the degrees of freedom that it must leave. With neither, GCV
  // chooses.
  std::optional<double> lambda;
  std::optional<double> df;
  // The bandwidth goes as the fourth root of λ.
  double lambdaFactor;
  int derivative;
  std::optional<IntervalOptions> interval;
};

class Spline final : public Estimator {
 public:
  Spline(const SplineOptions& options, PreparedSample& data)
      : Estimator(data),
        options_(options),
        knots_(data.cache<Knots>()),
        points_(knots_.points()),
        lambdaUnit_(data.facts().weightUnit * integerPower(points_.range, 3)) {
    const double chosen = chooseLambda() * options.lambdaFactor;
    lambda_ = chosen > minLambda ? std::min(chosen, maxLambda) : minLambda;
  }

  Estimate fit(Targets targets) override {
    const int derivative = options_.derivative;
    const Column places = targets.kind == Targets::Kind::points ? knots_.placesOf(targets.x) : Column();
    SplinePosterior posterior =
        posteriorAt(points_, lambda_, derivative, places.empty() ? targets.x : Values(places),
                    options_.interval.has_value());

    Estimate estimate;
    estimate.y = std::move(posterior.means);
    estimate.bandwidths = Column(1, bandwidth());
    estimate.lambda = options_.lambda ? *options_.lambda * options_.lambdaFactor : lambda_ * lambdaUnit_;
    estimate.df = posterior.totals.df;

    // One distinct x has no slope.
    const double slopeUnit = points_.x.size() > 1 ? 1 / points_.range : notANumber;
    const double unit = derivative == 0 ? 1 : slopeUnit;
    const Response response = data_.facts().response;
    for (double& value : estimate.y) value = response.restore(unit * value, derivative);
    if (options_.interval) addInterval(estimate, posterior, unit * response.scale, options_.interval->level);
    return estimate;
  }

  Column weights(double x0) override { return byRow(unitWeightsAt(points_, lambda_, x0)); }

  // A unit of weight at a knot has the posterior variance there as its leverage.
  Diagnostics diagnose() override {
    const SortedSample& sample = data_.sorted();
    const SplinePosterior atKnots = posteriorAt(points_, lambda_, 0, points_.x, true);
    Column leftOut;
    const auto withoutPoint = [&](std::size_t point) {
      const std::size_t knot = knots_.nearestKnot(sample.x[point], 0);
      if (leftOut.empty()) leftOut = leaveOneOutFits(points_, lambda_);
      return leftOut[knot];
    };
    return diagnosticsOf(sample, bandwidth(), byPoint(atKnots.means), byRow(atKnots.variances), withoutPoint);
  }

 private:
  double chooseLambda() {
    const SplineNoise& noise = knots_.noise();
    if (options_.lambda) return *options_.lambda / lambdaUnit_;
    if (options_.df && *options_.df > noise.knots) {
      failOption("df", {"df is ", *options_.df, ", but there are only ", noise.knots, " distinct x."});
    }
    if (options_.df == 2 || noise.count < 4 || noise.knots < 3) return infinity;
    if (options_.df == noise.knots) return 0;
    return options_.df ? lambdaForDf(points_, *options_.df) : knots_.lambdaByGcv();
  }

  // Of Silverman's (1984) equivalent kernel, were the rows evenly spread.
  double bandwidth() const { return points_.range * std::sqrt(std::sqrt(lambda_ / knots_.noise().weight)); }

  Column byPoint(Values byKnot) {
    Column values = data_.sorted().x.copy();
    std::size_t knot = 0;
    for (double& value : values) {
      knot = knots_.nearestKnot(value, knot);
      value = byKnot[knot];
    }
    return values;
  }

  Column byRow(Values perWeightByKnot) { return data_.sorted().timesRowWeights(byPoint(perWeightByKnot)); }

  // Wahba's (1983) Bayesian interval, whose prior allows for the smoothing bias.
  void addInterval(Estimate& estimate, SplinePosterior& posterior, double scale, double level) const {
    const SplineNoise& noise = knots_.noise();
    const double residualDf = noise.count - posterior.totals.df;
    requireResiduals(residualDf, noise.count);
    const double critical = criticalValue(level, residualDf);
    estimate.se = std::move(posterior.variances);
    estimate.lower = estimate.y.copy();
    estimate.upper = estimate.y.copy();
    for (std::size_t i = 0; i < estimate.y.size(); ++i) {
      estimate.se[i] = scale * std::sqrt(noise.variance(posterior.totals) * estimate.se[i]);
      estimate.lower[i] -= critical * estimate.se[i];
      estimate.upper[i] += critical * estimate.se[i];
    }
  }

  SplineOptions options_;
  Knots& knots_;
  SplinePoints points_;
  // λ is held for x in units of its range, and for the weights as scaled.
  double lambdaUnit_;
  double lambda_;
};

}  // namespace

EstimatorPointer createSpline(const ResolvedOptions& options, PreparedSample& data) {
  const Options& given = options.given;
  return std::make_unique<Spline>(
      SplineOptions{given.lambda, given.df, integerPower(given.adjust, 4), given.derivative, given.interval},
      data);
}

}  // namespace kernreg
