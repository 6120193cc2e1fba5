#include "inference/band.hpp"

#include <cmath>

#include "estimators/likelihood/likelihood.hpp"
#include "estimators/local_polynomial/local_polynomial.hpp"
#include "inference/families.hpp"
#include "kernels/constants.hpp"
#include "local/bandwidths.hpp"

namespace kernreg {
namespace {

using Kind = IntervalOptions::Kind;

// By degree, the widest window that leaves little bias, as a share of the pilot's.
constexpr std::array shareOfPilot{0.0, 0.0, 0.55, 0.65, 0.9};

// A textbook window is narrower than the pilot's, so its bootstrap variance rests on fewer residuals.
constexpr double shareOfResiduals = 0.35;

// Of a Gaussian's sums. A limit needs fewer digits than the curve.
constexpr double bandTolerance = 1e-10;

// A curve this many standard errors past the critical value from the pilot differs from it by bias, not
// noise.
constexpr double plainBias = 2;

// The fit on which the interval of a family or a derivative is centred (Calonico, Cattaneo and Farrell 2018):
// the next degree that removes the leading bias in the interior.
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

}  // namespace

TextbookBand::Fits::Fits(SmoothOptions options, const IntervalSources& sources, Values x,
                         const Column& bandwidths)
    : values(x.size()), errors(x.size()) {
  LocalModel model = localModel(options);
  model.tolerance = bandTolerance;
  const bool unnormalised =
      options.estimator == Estimator::priestleyChao && options.degree == 0 && !options.correctBoundary;
  const auto keep = [&](std::size_t i, const LocalFit& fit, double error) {
    values[i] = sources.response.restore(fit.estimate(options.derivative), options.derivative);
    errors[i] = error * (unnormalised ? fit.totalWeight() * (sources.spacingUnit / fit.window.h) : 1);
  };
  sources.variances.forEachFit(sources.tree, model, {x, bandwidths}, options.derivative, keep);
  if (options.family == Family::gaussian) return;

  values = localLikelihood(sources.tree, options, {.x = x}, bandwidths.copy()).y;
  const bool isMean = std::exchange(options.derivative, 0) == 0;
  means = isMean ? values.copy() : localLikelihood(sources.tree, options, {.x = x}, bandwidths.copy()).y;
}

TextbookBand::TextbookBand(const SmoothOptions& options, const IntervalSources& sources, Values x)
    : options_(options),
      sources_(sources),
      x_(x),
      interval_(options.interval.value_or(IntervalOptions())),
      own_(options, sources, x, sources.bandwidthsAt(x)) {
  // The pilot knows nothing of a family's range and variance, and is tuned for the curve itself.
  const bool pilotServes = options.family == Family::gaussian && options.derivative == 0;
  const bool raisesDegree = interval_.correctBias && !pilotServes;
  const SmoothOptions reference = raisesDegree ? referenceFor(options) : options;
  const double spread = kernelSpread(reference.kernel);
  const auto bandwidthsAt = [&](Values at) {
    return raisesDegree ? referenceBandwidths(reference, spread, sources, at) : sources.bandwidthsAt(at);
  };
  if (raisesDegree) higherDegree_.emplace(reference, sources, x, bandwidthsAt(x));
  if (interval_.correctBias && pilotServes) pilotBand_ = &sources.pilot.band(interval_);

  const bool predicts = interval_.kind == Kind::prediction;
  const bool restsOnFew = interval_.method == IntervalOptions::Method::bootstrap && !predicts;
  const double df = restsOnFew ? std::max(3.0, shareOfResiduals * sources.pilot.ownDf()) : sources.pilot.df();
  path_ = ErrorPath(sources.tree, sources.variances, localModel(reference), options.derivative, bandwidthsAt,
                    interval_, df);
  if (predicts && options.family == Family::poisson) {
    dispersion_ = sources.pilot.rowDispersion(options.family, sources.response);
  }
}

double TextbookBand::standardError(const Fits& fits, std::size_t i) const {
  const double unit = options_.family == Family::gaussian
                          ? sources_.response.scale
                          : std::sqrt(varianceOfMean(options_.family, fits.means[i]));
  return unit * fits.errors[i] * std::sqrt(path_.resampledShare(x_[i]));
}

// The curve's distance from the pilot estimates its bias. A curve no noisier than the pilot is corrected by
// all of that. A noisier one has a narrower window and less bias, so it keeps the share of the distance that
// its extra variance explains. The pilot is nearly efficient, so that extra noise is independent of its own.
TextbookBand::Centre TextbookBand::drawnToPilot(double x, Centre own) const {
  const Response& response = sources_.response;
  x *= sources_.pilot.scale();
  const Centre base{response.restore(pilotBand_->centre(x)), response.scale * pilotBand_->standardError(x),
                    pilotBand_->criticalValue()};
  if (!(own.se > base.se)) return base;

  const double extraShare = 1 - square(base.se / own.se);
  const double distance = std::abs(own.value - base.value) / (own.se * std::sqrt(extraShare));
  const double kept = extraShare * std::clamp(own.critical + plainBias - distance, 0.0, 1.0);
  return {mix(base.value, own.value, kept), own.se * std::sqrt(1 - extraShare + square(kept) * extraShare),
          mix(base.critical, own.critical, kept)};
}

Double2 TextbookBand::limits(std::size_t i, double y, double se) const {
  const bool raised = higherDegree_ && !std::isnan(higherDegree_->values[i] + higherDegree_->errors[i]);
  const Fits& fits = raised ? *higherDegree_ : own_;
  Centre centre{raised ? fits.values[i] : y, raised ? standardError(fits, i) : se, path_.criticalValue()};
  if (pilotBand_ != nullptr) centre = drawnToPilot(x_[i], centre);
  const Double2 reach{-centre.critical, centre.critical};

  const Family family = options_.family;
  if (interval_.kind == Kind::prediction && family == Family::gaussian) {
    const double scale = sources_.response.scale;
    return centre.value +
           reach * scale * std::sqrt(square(centre.se / scale) + sources_.pilot.rowVariance(x_[i]));
  }
  if (interval_.kind == Kind::prediction) {
    const double variance = square(centre.se) + dispersion_ * centre.value;
    return newOutcome(family, centre.value, variance, centre.critical, interval_.level);
  }
  if (family == Family::gaussian || options_.derivative > 0) return centre.value + reach * centre.se;
  return scoreInterval(family, centre.value,
                       square(centre.critical * fits.errors[i]) * path_.resampledShare(x_[i]));
}

}  // namespace kernreg
