#include "inference/band.hpp"

#include <cmath>

#include "local/bandwidth_floor.hpp"

namespace kernreg {
namespace {

using Kind = IntervalOptions::Kind;

// A textbook window is narrower than the pilot's, so its bootstrap variance rests on fewer residuals.
constexpr double shareOfResiduals = 0.35;

// Of a Gaussian's sums. A limit needs fewer digits than the curve.
constexpr double bandTolerance = 1e-10;

// The fit whose interval allows for bias (Calonico, Cattaneo and Farrell 2018): the next degree that
// removes the leading bias in the interior.
LocalSmoother referenceFor(const LocalSmoother& own) {
  const int next = own.degree + 2 - (own.degree - own.derivative) % 2;
  return {.kernel = own.kernel.order() > 2 ? own.kernel.envelope() : own.kernel,
          .degree = std::min(std::max(next, own.kernel.order()), highestDegree),
          .derivative = own.derivative};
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
    : fit_(fit), options_(options), x_(x), own_(fit.smoother, fit, x, fit.bandwidthsAt(x)) {
  const bool predicts = options.kind == Kind::prediction;
  const bool raisesDegree = options.correctBias && !predicts;
  const LocalSmoother reference = raisesDegree ? referenceFor(fit.smoother) : fit.smoother;
  const auto bandwidthsAt = [&](Values at) {
    Column widths = fit.bandwidthsAt(at);
    if (!raisesDegree) return widths;
    return widenWhereSparse(fit.tree, reference, {at, widths}, fit.pilot.rowsPerPoint());
  };
  if (raisesDegree) higherDegree_.emplace(reference, fit, x, bandwidthsAt(x));
  if (predicts) lackOfFit_ = options.correctBias ? lackOfFit() : Column(x.size(), 0.0);

  const bool restsOnFew = options.method == IntervalOptions::Method::bootstrap && !predicts;
  const double residualDf =
      restsOnFew ? std::max(3.0, shareOfResiduals * fit.pilot.ownResidualDf()) : fit.pilot.residualDf();
  calibration_ = calibrate(fit.tree, fit.variances, fit.pilot, reference, bandwidthsAt, options, residualDf);
}

// Rows scatter about a curve by the noise, and by whatever its window smooths away.
Column TextbookBand::lackOfFit() const {
  PooledPoints bins = fit_.pilot.bins();
  const Fits atBins(fit_.smoother, fit_, bins.x, fit_.bandwidthsAt(bins.x));
  for (std::size_t bin = 0; bin < bins.x.size(); ++bin) {
    const double miss = fit_.response.standardise(atBins.values[bin]) - fit_.pilot.value(bins.x[bin]);
    bins.masses[bin] = Mass::ofRow(bins.masses[bin].weight(), std::isnan(miss) ? 0 : square(miss));
  }
  const LocalSmoother mean{
      .kernel = fit_.smoother.kernel.envelope(), .degree = 0, .tolerance = bandTolerance};
  const Tree squares(bins.x, std::move(bins.masses), fit_.tree.circle());
  return mean.estimates(squares, {x_, fit_.bandwidthsAt(x_)}, Targets::Kind::given, 0).values;
}

double TextbookBand::standardError(const Fits& fits, std::size_t i) const {
  const double unit = fit_.family == Family::gaussian ? fit_.response.scale
                                                      : std::sqrt(varianceOfMean(fit_.family, fits.means[i]));
  return unit * fits.errors[i] * std::sqrt(calibration_.varianceRatioAt(x_[i]));
}

Limits TextbookBand::ofNewRow(std::size_t i, double y, double se) const {
  const double scale = fit_.response.scale;
  const double critical = calibration_.criticalValue;
  // The distance from the pilot has the curve's own noise in it, so the two are not added.
  const double ofCurve = std::fmax(square(se / scale), lackOfFit_[i]);
  if (fit_.family == Family::gaussian) {
    const auto [below, above] =
        fit_.pilot.noiseShape().reach(options_.level, critical, fit_.pilot.rowVariance(x_[i]), ofCurve);
    return {y - scale * below, y + scale * above};
  }
  const double ofRow = fit_.pilot.rowDispersion(fit_.family, fit_.response, x_[i]) * y;
  return newOutcome(fit_.family, y, square(scale) * ofCurve + ofRow, critical, options_.level);
}

Limits TextbookBand::about(const Fits& fits, std::size_t i, double centre, double se) const {
  const double critical = calibration_.criticalValue;
  if (fit_.family == Family::gaussian || fit_.smoother.derivative > 0)
    return Limits::about(centre, critical * se);
  return scoreInterval(fit_.family, centre,
                       square(critical * fits.errors[i]) * calibration_.varianceRatioAt(x_[i]));
}

Limits TextbookBand::limits(std::size_t i, double y, double se) const {
  if (options_.kind == Kind::prediction) return ofNewRow(i, y, se);
  const Limits own = about(own_, i, y, se);
  if (!higherDegree_) return own;
  const Limits corrected =
      about(*higherDegree_, i, higherDegree_->values[i], standardError(*higherDegree_, i));
  return {std::fmin(own.lower, corrected.lower), std::fmax(own.upper, corrected.upper)};
}

}  // namespace kernreg
