#include "estimators/adaptive/band.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "inference/tube.hpp"
#include "inference/wild_bootstrap.hpp"

namespace kernreg::adaptive {
namespace {

// Walks the knots, and gives what a unit of each run's noise adds to the curve and its slope at each.
class Loadings {
 public:
  Loadings(const BlendedCurve& curve, const Column& variance)
      : curve_(curve),
        sd_(variance.size()),
        current_(variance.size(), Double2{}),
        previous_(variance.size(), Double2{}) {
    const Model& model = curve.model();
    for (std::size_t run = 0; run < sd_.size(); ++run) {
      sd_[run] = std::sqrt(model.noise.intervalFactor * variance[run] / model.design.runs.precision[run]);
    }
  }

  void moveTo(const Knot& knot) {
    std::swap(current_, previous_);
    std::swap(range_, previousRange_);
    std::fill(current_.begin() + range_.first, current_.begin() + range_.end, Double2{});
    range_ = curve_.addKnotWeights(knot, curve_.derivative(), current_.data());

    previousVariance_ = variances_[0];
    variances_ = Double2{};
    covariance_ = 0;
    for (int run = range_.first; run < range_.end; ++run) {
      current_[run] *= sd_[run];
      variances_ += square(current_[run]);
      covariance_ += current_[run][0] * previous_[run][0];
    }
  }

  RunRange range() const { return range_; }
  double operator[](int run) const { return current_[run][0]; }
  Double2 variances() const { return variances_; }

  // The angle through which the loadings have turned since the last knot: a step along the tube.
  double turn() const {
    const double norms = std::sqrt(previousVariance_) * std::sqrt(variances_[0]);
    return norms > 0 ? stepAlongTube(covariance_ / norms) : 0;
  }

 private:
  const BlendedCurve& curve_;
  Column sd_;
  Buffer<Double2> current_;
  Buffer<Double2> previous_;
  RunRange range_{0, 0};
  RunRange previousRange_{0, 0};
  Double2 variances_{};
  double previousVariance_ = 0;
  double covariance_ = 0;
};

std::optional<BlendedCurve> narrowedFor(const BlendedCurve& curve, const IntervalOptions& options) {
  const bool simultaneous = options.kind == IntervalOptions::Kind::simultaneous;
  if (!simultaneous || !options.correctBias || curve.derivative() > 0) return std::nullopt;
  return BlendedCurve(curve.model(), simultaneousNarrowing * curve.adjust(), 0);
}

}  // namespace

Band::Band(const BlendedCurve& curve, const IntervalOptions& options)
    : narrowed_(narrowedFor(curve, options)),
      curve_(narrowed_ ? *narrowed_ : curve),
      prediction_(options.kind == IntervalOptions::Kind::prediction),
      errors_(curve_.knots().size()) {
  const Noise& noise = curve.model().noise;
  const Runs& runs = curve.model().design.runs;
  requireResiduals(noise.df, runs.rows());

  const bool simultaneous = options.kind == IntervalOptions::Kind::simultaneous;
  const bool resamples = options.method == IntervalOptions::Method::bootstrap;
  Loadings loadings(curve_, resamples ? noise.ownVariance : noise.variance);
  std::optional<WildBootstrap> bootstrap;
  if (resamples) bootstrap.emplace(runs.size(), options.seed);
  const Double2 allowances =
      narrowed_
          ? Double2{1, narrowedDisagreementAllowance}
          : Double2{biasAllowance, simultaneous ? simultaneousDisagreementAllowance : disagreementAllowance};
  double length = 0;
  for (std::size_t k = 0; k < errors_.size(); ++k) {
    const Knot& knot = curve_.knots()[k];
    loadings.moveTo(knot);
    length += loadings.turn();
    Double2 variances = loadings.variances();
    if (bootstrap) {
      const auto [first, end] = loadings.range();
      variances[0] = bootstrap->resample(first, end, [&](int run) { return loadings[run]; });
    }
    if (options.correctBias) variances[0] = laneSum(allowances * Double2{variances[0], knot.disagreement});
    errors_[k] = Double2{std::sqrt(variances[0]), std::sqrt(variances[1])};
  }

  critical_ =
      kernreg::criticalValue(options.level, resamples ? noise.ownDf : noise.df, simultaneous ? length : 0);
  if (bootstrap && simultaneous) {
    critical_ = bootstrap->simultaneousCriticalValue(options.level, noise.ownDf, length);
  }
}

double Band::standardError(double x) const {
  const Place place = curve_.locate(x);
  const Knot& left = curve_.knots()[place.left];
  const Knot& right = curve_.knots()[place.right];
  const Double2 errors = mix(errors_[place.left], errors_[place.right], place.fraction);

  // Away from the knots the slope's error builds up, and the curve may bend as well, more so each bandwidth.
  const auto drift = [](double distance, double slopeError, const Knot& knot) {
    return distance * slopeError * std::sqrt(1 + distance / knot.bandwidth);
  };
  if (place.left == place.right) return errors[0] + drift(std::abs(place.beyond), errors[1], left);

  // In a gap each side's drift fades towards the other. It levels off at the size of the curve's own swings.
  const double width = right.x - left.x;
  const double u = place.fraction;
  const double added = square(1 - u) * drift(u * width, errors_[place.left][1], left) +
                       square(u) * drift((1 - u) * width, errors_[place.right][1], right);
  if (added == 0) return errors[0];
  const double swing = std::sqrt(curve_.model().design.varianceOfY) /
                       integerPower(std::min(left.bandwidth, right.bandwidth), curve_.derivative());
  return std::sqrt(square(errors[0]) + 1 / (1 / square(added) + 1 / square(swing)));
}

double Band::halfWidth(double x) const {
  double variance = square(standardError(x));
  if (prediction_) {
    const Noise& noise = curve_.model().noise;
    const Place place = curve_.locate(x);
    const double left = noise.variance[curve_.knots()[place.left].run];
    const double right = noise.variance[curve_.knots()[place.right].run];
    variance += noise.rowFactor * mix(left, right, place.fraction);
  }
  return critical_ * std::sqrt(variance);
}

}  // namespace kernreg::adaptive
