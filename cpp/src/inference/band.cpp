#include "inference/band.hpp"

#include <cmath>

#include "kernels/constants.hpp"
#include "local/bandwidth_floor.hpp"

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
LocalSmoother referenceFor(const LocalSmoother& own) {
  const int next = own.degree + 2 - (own.degree - own.derivative) % 2;
  return {.kernel = own.kernel.order() > 2 ? own.kernel.envelope() : own.kernel,
          .degree = std::min(std::max(next, own.kernel.order()), highestDegree),
          .derivative = own.derivative};
}

// A higher degree removes the bias only of a window that suits the curve, so a wider one is narrowed.
Column referenceBandwidths(const LocalSmoother& reference, double spread, const LinearFit& fit, Values x) {
  const Column own = fit.bandwidthsAt(x);
  Column widths(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double widest = shareOfPilot[reference.degree] * fit.pilot.bandwidth(x[i]) / spread;
    widths[i] = std::min(Windows{x, own}[i].h, widest);
  }
  return widenWhereSparse(fit.tree, reference, {x, widths}, fit.pilot.rowsPerPoint());
}

}  // namespace

TextbookBand::Fits::Fits(LocalSmoother smoother, const LinearFit& fit, Values x, const Column& bandwidths)
    : values(x.size()), errors(x.size()) {
  const Windows windows{x, bandwidths};
  const int derivative = smoother.derivative;
  const std::optional<double> unit = smoother.degree == 0 ? fit.unnormalisedUnit : std::nullopt;
  LocalSmoother quick = smoother;
  quick.tolerance = bandTolerance;
  fit.variances.forEachFit(fit.tree, quick, windows, [&](std::size_t i, const LocalFit& local, double error) {
    values[i] = fit.response.restore(local.estimate(derivative), derivative);
    errors[i] = unit ? error * (local.totalWeight() * (*unit / local.window.h)) : error;
  });
  if (!fit.likelihood) return;

  values = (*fit.likelihood)(smoother, windows);
  means = derivative == 0 ? values.copy() : (*fit.likelihood)(smoother.ofCurve(), windows);
}

TextbookBand::TextbookBand(const LinearFit& fit, const IntervalOptions& options, Values x)
    : fit_(fit),
      options_(options),
      x_(x),
      own_(fit.smoother, fit, x, fit.bandwidthsAt(x)),
      // The pilot knows nothing of a family's range and variance, and is tuned for the curve itself.
      followsPilot_(options.correctBias && fit.family == Family::gaussian && fit.smoother.derivative == 0) {
  const bool raisesDegree = options.correctBias && !followsPilot_;
  const LocalSmoother reference = raisesDegree ? referenceFor(fit.smoother) : fit.smoother;
  const double spread = kernelSpread(reference.kernel);
  const auto bandwidthsAt = [&](Values at) {
    return raisesDegree ? referenceBandwidths(reference, spread, fit, at) : fit.bandwidthsAt(at);
  };
  if (raisesDegree) higherDegree_.emplace(reference, fit, x, bandwidthsAt(x));

  const bool predicts = options.kind == Kind::prediction;
  const bool restsOnFew = options.method == IntervalOptions::Method::bootstrap && !predicts;
  const double residualDf =
      restsOnFew ? std::max(3.0, shareOfResiduals * fit.pilot.ownResidualDf()) : fit.pilot.residualDf();
  calibration_ = calibrate(fit.tree, fit.variances, reference, bandwidthsAt, options, residualDf);
  if (predicts && fit.family == Family::poisson)
    dispersion_ = fit.pilot.rowDispersion(fit.family, fit.response);
}

double TextbookBand::standardError(const Fits& fits, std::size_t i) const {
  const double unit = fit_.family == Family::gaussian ? fit_.response.scale
                                                      : std::sqrt(varianceOfMean(fit_.family, fits.means[i]));
  return unit * fits.errors[i] * std::sqrt(calibration_.varianceRatioAt(x_[i]));
}

// The curve's distance from the pilot estimates its bias. A curve no noisier than the pilot is corrected by
// all of that. A noisier one has a narrower window and less bias, so it keeps the share of the distance that
// its extra variance explains. The pilot is nearly efficient, so that extra noise is independent of its own.
Pilot::Interval TextbookBand::shrunkToPilot(double x, Pilot::Interval own) const {
  Pilot::Interval base = fit_.pilot.interval(options_, x);
  base.centre = fit_.response.restore(base.centre);
  base.standardError *= fit_.response.scale;
  if (!(own.standardError > base.standardError)) return base;

  const double extraShare = 1 - square(base.standardError / own.standardError);
  const double distance = std::abs(own.centre - base.centre) / (own.standardError * std::sqrt(extraShare));
  const double kept = extraShare * std::clamp(own.criticalValue + plainBias - distance, 0.0, 1.0);
  return {mix(base.centre, own.centre, kept),
          own.standardError * std::sqrt(1 - extraShare + square(kept) * extraShare),
          mix(base.criticalValue, own.criticalValue, kept)};
}

Limits TextbookBand::limits(std::size_t i, double y, double se) const {
  const bool raised = higherDegree_ && !std::isnan(higherDegree_->values[i] + higherDegree_->errors[i]);
  const Fits& fits = raised ? *higherDegree_ : own_;
  const Pilot::Interval own{raised ? fits.values[i] : y, raised ? standardError(fits, i) : se,
                            calibration_.criticalValue};
  const auto [centre, error, critical] = followsPilot_ ? shrunkToPilot(x_[i], own) : own;

  const Family family = fit_.family;
  if (options_.kind == Kind::prediction && family == Family::gaussian) {
    const double scale = fit_.response.scale;
    return Limits::about(centre,
                         critical * scale * std::sqrt(square(error / scale) + fit_.pilot.rowVariance(x_[i])));
  }
  if (options_.kind == Kind::prediction) {
    return newOutcome(family, centre, square(error) + dispersion_ * centre, critical, options_.level);
  }
  if (family == Family::gaussian || fit_.smoother.derivative > 0)
    return Limits::about(centre, critical * error);
  return scoreInterval(family, centre,
                       square(critical * fits.errors[i]) * calibration_.varianceRatioAt(x_[i]));
}

}  // namespace kernreg
