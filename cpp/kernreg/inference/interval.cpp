#include "kernreg/inference/interval.hpp"

#include <cmath>

#include "kernreg/estimators/likelihood.hpp"
#include "kernreg/estimators/local_polynomial.hpp"
#include "kernreg/estimators/widths.hpp"
#include "kernreg/inference/variance.hpp"
#include "kernreg/kernels/constants.hpp"
#include "kernreg/support/error.hpp"

namespace kernreg {
namespace {

using Kind = IntervalOptions::Kind;

// By degree, the widest window that leaves little bias, as a share of the pilot's.
constexpr std::array shareOfPilot{0.0, 0.0, 0.55, 0.65, 0.9};

// A textbook window is narrower than the pilot's, so its bootstrap variance rests on fewer residuals.
constexpr double shareOfResiduals = 0.35;

// Of a Gaussian's sums. A limit needs fewer digits than the curve.
constexpr double bandTolerance = 1e-10;

// Beyond this many targets, the band is computed at knots this close, in bandwidths, and interpolated.
constexpr std::size_t mostExactTargets = 4096;
constexpr double knotSpacing = 1.0 / 128;

// The fit on which a bias-corrected interval is centred (Calonico, Cattaneo and Farrell 2018): the next
// degree that removes the leading bias in the interior.
SmoothOptions referenceFor(SmoothOptions options) {
  const int next = options.degree + 2 - (options.degree - options.derivative) % 2;
  options.degree = std::min(std::max(next, options.kernel.order()), highestDegree);
  if (options.kernel.order() > 2) options.kernel = options.kernel.envelope();
  options.selector = Selector::given;
  options.adjust = 1;
  return options;
}

// A higher degree removes the bias only of a window that suits the curve, so a wider one is narrowed.
Column referenceBandwidths(const SmoothOptions& reference, double spread, const IntervalSources& sources,
                           Values x) {
  const Column own = sources.bandwidthsAt(x);
  Column widths(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double widest = shareOfPilot[reference.degree] * sources.pilot.bandwidth(x[i]) / spread;
    widths[i] = std::min(Windows{x, own}[i].h, widest);
  }
  return widenWhereSparse(sources.tree, reference, x, widths, sources.pilot.rowsPerPoint());
}

// A fit's values in the units of y, and its variances: in those units too, or for a family, per unit of the
// variance that its mean implies.
struct Fits {
  Column values;
  Column means;
  Column variances;

  Fits(SmoothOptions options, const IntervalSources& sources, Values x, const Column& bandwidths)
      : values(x.size()), variances(x.size()) {
    LocalModel model = localModel(options);
    model.tolerance = bandTolerance;
    const bool gaussian = options.family == Family::gaussian;
    const bool unnormalised =
        options.estimator == Estimator::priestleyChao && options.degree == 0 && !options.correctBoundary;
    forEachFitAndVariance(
        sources.tree, sources.variances, model, {x, bandwidths}, options.derivative,
        [&](std::size_t i, const LocalFit& fit, double variance) {
          values[i] = sources.response.restore(fit.estimate(options.derivative), options.derivative);
          variances[i] = variance * (unnormalised ? square(fit.totalWeight() / fit.window.h) : 1);
        });
    if (gaussian) return;
    values = localLikelihood(sources.tree, options, {.x = x}, bandwidths.copy()).y;
    const bool isMean = std::exchange(options.derivative, 0) == 0;
    means = isMean ? values.copy() : localLikelihood(sources.tree, options, {.x = x}, bandwidths.copy()).y;
  }
};

// Wilson's interval: the means μ that lie within √(reach² V(μ)) of the estimate. It stays within the
// family's range, and has width even at its ends.
Pair scoreInterval(Family family, double mean, double reachSquared) {
  const double a = family == Family::binomial ? 1 + reachSquared : 1;
  const double middle = mean + reachSquared / 2;
  const double upper = middle + std::sqrt(std::max(0.0, middle * middle - a * mean * mean));
  return Pair{mean * mean / upper, family == Family::binomial ? std::min(upper / a, 1.0) : upper};
}

// For a new 0 or 1, or a new count, whose quantiles take the first Cornish–Fisher term for skewness.
Pair newOutcome(Family family, double mean, double variance, double critical, double level) {
  const double tail = (1 - level) / 2;
  if (family == Family::binomial) return Pair{1 - mean <= tail ? 1.0 : 0.0, mean <= tail ? 0.0 : 1.0};
  if (mean <= tail) return Pair{};
  const double centre = mean + (square(critical) - 1) / 6 * variance / mean;
  const double reach = critical * std::sqrt(variance);
  return Pair{centre > reach && mean > 1 ? std::floor(centre - reach + 0.5) : 0,
              std::floor(centre + reach + 0.5)};
}

class Band {
 public:
  Band(const SmoothOptions& options, const IntervalSources& sources, Values x)
      : options_(options), sources_(sources), own_(options, sources, x, sources.bandwidthsAt(x)) {
    const bool corrects = interval_.correctBias;
    const SmoothOptions reference = corrects ? referenceFor(options) : options;
    const double spread = kernelSpread(reference.kernel);
    const auto bandwidthsAt = [&](Values at) {
      return corrects ? referenceBandwidths(reference, spread, sources, at) : sources.bandwidthsAt(at);
    };
    if (corrects) reference_.emplace(reference, sources, x, bandwidthsAt(x));
    const bool resamples = interval_.method == IntervalOptions::Method::bootstrap;
    path_ = ErrorPath(sources.tree, sources.variances, localModel(reference), options.derivative,
                      bandwidthsAt, interval_,
                      resamples && interval_.kind != Kind::prediction
                          ? std::max(3.0, shareOfResiduals * sources.pilot.ownFreedom())
                          : sources.pilot.freedom());
  }

  double standardError(std::size_t i, double x) const { return standardError(own_, i, x); }

  // The lower and upper limits about an estimate `y` whose standard error is `se`.
  Pair limits(std::size_t i, double x, double y, double se) const {
    const bool corrected = reference_ && !std::isnan(reference_->values[i] + reference_->variances[i]);
    const Fits& fits = corrected ? *reference_ : own_;
    const double centre = corrected ? fits.values[i] : y;
    if (corrected) se = standardError(fits, i, x);

    const Family family = options_.family;
    const double critical = path_.criticalValue();
    if (interval_.kind == Kind::prediction) {
      if (family == Family::gaussian) {
        const double scale = sources_.response.scale;
        return centre + Pair{-critical, critical} * scale *
                            std::sqrt(square(se / scale) + sources_.pilot.rowVariance(x));
      }
      const double ownVariance = dispersion_ * centre;
      return newOutcome(family, centre, square(se) + ownVariance, critical, interval_.level);
    }
    if (family == Family::gaussian || options_.derivative > 0) return centre + Pair{-critical, critical} * se;
    return scoreInterval(family, centre, square(critical) * fits.variances[i] * path_.resampledShare(x));
  }

 private:
  double standardError(const Fits& fits, std::size_t i, double x) const {
    const double unit = options_.family == Family::gaussian
                            ? sources_.response.scale
                            : std::sqrt(varianceOfMean(options_.family, fits.means[i]));
    return unit * std::sqrt(fits.variances[i] * path_.resampledShare(x));
  }

  const SmoothOptions& options_;
  const IntervalSources& sources_;
  IntervalOptions interval_ = options_.interval.value_or(IntervalOptions());
  Fits own_;
  std::optional<Fits> reference_;
  ErrorPath path_;
  // Of one new count.
  double dispersion_ = options_.family == Family::poisson && interval_.kind == Kind::prediction
                           ? sources_.pilot.rowDispersion(options_.family, sources_.response)
                           : 1;
};

// The targets at which the band is computed. Any other lies between two that are close together.
Indices chooseKnots(const Estimate& estimate, Values x, double spread, const Pilot& pilot) {
  Indices knots(x.size());
  std::size_t count = 0;
  double limit = -infinity;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const bool skipped = x.size() > mostExactTargets && i + 1 < x.size() && x[i + 1] < limit &&
                         !std::isnan(estimate.y[i - 1] + estimate.y[i] + estimate.y[i + 1]);
    if (skipped) continue;
    knots[count++] = i;
    limit =
        x[i] + knotSpacing * std::min(Windows{x, estimate.bandwidths}[i].h, pilot.bandwidth(x[i]) / spread);
  }
  knots.truncate(count);
  return knots;
}

}  // namespace

Tree varianceTree(const Tree& tree, const adaptive::Observations& data, const Pilot& pilot, Response response,
                  Family family, IntervalOptions::Method method) {
  const bool resamples = method == IntervalOptions::Method::bootstrap;
  const double dispersion = family == Family::gaussian ? 0 : pilot.dispersion(family, response);
  std::size_t site = 0;
  return tree.scaled([&](std::size_t point) {
    const double x = tree.x()[point];
    double variance = resamples ? pilot.ownVariance(x) : pilot.variance(x);
    if (family != Family::gaussian) variance *= dispersion / pilot.variance(x);
    if (!tree.holdsRows()) return variance;

    while (data.x[site] < x) ++site;
    double weight = 0;
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) weight += data.weight(i);
    return variance * tree.masses()[point][0] / weight;
  });
}

void addInterval(Estimate& estimate, const SmoothOptions& options, Values targets,
                 const IntervalSources& sources) {
  if (options.interval.value_or(IntervalOptions()).kind == Kind::prediction && options.derivative > 0) {
    fail(ErrorCode::invalidOption, {"A prediction interval is for a new y, so it cannot have a derivative."});
  }
  if (sources.pilot.freedom() < 0.5) {
    fail(ErrorCode::invalidData, {"An interval needs more rows: these leave no noise to measure."});
  }
  const Indices knots = chooseKnots(estimate, targets, kernelSpread(options.kernel), sources.pilot);
  const Column x = gather(targets, knots);
  const Band band(options, sources, x);

  const bool hasErrors = !estimate.se.empty();
  if (!hasErrors) estimate.se = Column(targets.size());
  estimate.lower = Column(targets.size());
  estimate.upper = Column(targets.size());
  const auto setLimits = [&](std::size_t i, Pair limits) {
    // The interval holds the curve, and has its gaps.
    const double y = estimate.y[i];
    estimate.lower[i] = std::isnan(y) ? y : std::min(limits[0], y);
    estimate.upper[i] = std::isnan(y) ? y : std::max(limits[1], y);
    if (std::isnan(y)) estimate.se[i] = y;
  };

  Pair previous{};
  for (std::size_t k = 0; k < knots.size(); ++k) {
    const std::size_t at = knots[k];
    if (!hasErrors) estimate.se[at] = band.standardError(k, x[k]);
    const Pair limits = band.limits(k, x[k], estimate.y[at], estimate.se[at]);
    setLimits(at, limits);
    for (std::size_t i = k > 0 ? knots[k - 1] + 1 : at; i < at; ++i) {
      const double fraction = x[k] > x[k - 1] ? (targets[i] - x[k - 1]) / (x[k] - x[k - 1]) : 0;
      if (!hasErrors) estimate.se[i] = mix(estimate.se[knots[k - 1]], estimate.se[at], fraction);
      setLimits(i, mix(previous, limits, fraction));
    }
    previous = limits;
  }
}

}  // namespace kernreg
