#include "estimators/quantile/estimator.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/band.hpp"
#include "estimators/quantile/constants.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

namespace qr = quantile_regression;
using qr::Binned;
using qr::Model;

// The last bins are kept with the models of their levels, so a slider makes no pass over the rows.
class QuantileCache {
 public:
  explicit QuantileCache(PreparedSample& data) : pilot_(observationsOf(data.sorted())) {}

  // A model shares in its bins, which may have left the cache by the time that it is used.
  struct Fitted {
    std::shared_ptr<const Binned> bins;
    std::optional<double> bandwidth;
    Model model;
    std::shared_ptr<const qr::QuantileCurve> lastCurve = {};

    std::shared_ptr<const qr::QuantileCurve> curve(double adjust) {
      if (!lastCurve || lastCurve->adjust() != adjust)
        lastCurve = std::make_shared<qr::QuantileCurve>(*bins, model, adjust);
      return lastCurve;
    }
  };

  std::shared_ptr<Fitted> fitted(double level, std::optional<double> bandwidth) {
    if (const double count = qr::binCount(pilot_, bandwidth); !bins_ || count != binCount_) {
      models_.clear();
      bins_ = std::make_shared<Binned>(pilot_, count);
      binCount_ = count;
    }
    for (const auto& known : models_) {
      if (known->model.level == level && known->bandwidth == bandwidth) return known;
    }
    if (models_.size() == maxModels) models_.erase(models_.begin());
    return models_.emplace_back(
        std::make_shared<Fitted>(Fitted{bins_, bandwidth, fitModel(*bins_, level, bandwidth)}));
  }

 private:
  static constexpr std::size_t maxModels = 100;

  qr::Pilot pilot_;
  double binCount_ = 0;
  std::shared_ptr<const Binned> bins_;
  std::vector<std::shared_ptr<Fitted>> models_;
};

class QuantileEstimator final : public Estimator {
 public:
  QuantileEstimator(const ResolvedOptions& options, PreparedSample& data)
      : Estimator(data),
        interval_(options.given.interval),
        fitted_(data.cache<QuantileCache>().fitted(options.level, adjustedBandwidth(options))),
        curve_(fitted_->curve(options.bandwidth ? 1 : options.given.adjust)) {}

  Estimate fit(Targets targets) override;

 private:
  static std::optional<double> adjustedBandwidth(const ResolvedOptions& options) {
    return options.bandwidth ? std::optional(*options.bandwidth * options.given.adjust) : std::nullopt;
  }

  Response response() const {
    return {data_.facts().response.centre, data_.facts().response.scale * fitted_->bins->pilot.unit};
  }

  Column valuesAt(Values atBins, Values x) const;
  void addInterval(Estimate& estimate, Values x, const IntervalOptions& options) const;

  std::optional<IntervalOptions> interval_;
  std::shared_ptr<QuantileCache::Fitted> fitted_;
  std::shared_ptr<const qr::QuantileCurve> curve_;
};

Column QuantileEstimator::valuesAt(Values atBins, Values x) const {
  const Binned& data = curve_->data();
  const CubicInterpolant interpolant(data.design.bins.x, atBins, data.period());
  Column values(x);
  for (double& value : values) value = interpolant.at(data.design.bins.scale * value);
  return values;
}

Estimate QuantileEstimator::fit(Targets targets) {
  const Response response = this->response();
  const Binned& data = curve_->data();
  const adaptive::Bins& bins = data.design.bins;
  const double df = curve_->df();

  Column errors(data.size());
  for (int bin = 0; bin < data.size(); ++bin)
    errors[bin] = std::sqrt(curve_->varianceOf(bin) * curve_->atBins().leverage[bin]);

  Estimate estimate;
  estimate.df = df;
  estimate.y = Column(targets.x.size());
  estimate.noiseSd = valuesAt(errors, targets.x);
  for (std::size_t i = 0; i < targets.x.size(); ++i) {
    const double latent = curve_->at(bins.scale * targets.x[i]);
    const double error = estimate.noiseSd[i];
    estimate.y[i] = response.restore(data.pilot.atoms.fromLatent(latent, qr::stepRounding * error));
    // The noise that would leave a mean with this error. A bound bends the curve by it.
    estimate.noiseSd[i] =
        std::min(response.scale * error, data_.facts().yExtent.length()) * std::sqrt(bins.rows() / df);
  }
  if (std::ranges::any_of(estimate.y, [](double y) { return std::isnan(y); })) {
    fail(ErrorCode::invalidData, {"The data span too many orders of magnitude for quantile curves. Take "
                                  "logarithms, or leave out the far rows."});
  }

  if (fitted_->bandwidth) {
    estimate.bandwidths = Column(1, *fitted_->bandwidth);
  } else {
    estimate.bandwidths = valuesAt(curve_->atBins().bandwidths, targets.x);
    for (double& bandwidth : estimate.bandwidths) bandwidth /= bins.scale;
  }
  const double level = fitted_->model.level;
  if (bins.rows() * std::min(level, 1 - level) < 1) {
    estimate.warnings.push_back(message({"Level ", level, " lies beyond all ", bins.rows(),
                                         " rows, so its curve is only the edge of the data."}));
  }
  if (interval_ && targets.needsInterval) addInterval(estimate, targets.x, *interval_);
  return estimate;
}

void QuantileEstimator::addInterval(Estimate& estimate, Values x, const IntervalOptions& options) const {
  const Response response = this->response();
  const qr::Atoms& atoms = curve_->data().pilot.atoms;
  const qr::Band band(*curve_, options);
  for (Column* column : {&estimate.lower, &estimate.upper, &estimate.se}) *column = Column(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Extent latent = band.at(curve_->data().design.bins.scale * x[i]);
    estimate.lower[i] = std::min(estimate.y[i], response.restore(atoms.fromLatent(latent.min)));
    estimate.upper[i] = std::max(estimate.y[i], response.restore(atoms.fromLatent(latent.max)));
    estimate.se[i] = (estimate.upper[i] - estimate.lower[i]) / (2 * band.criticalValue());
  }
}

}  // namespace

EstimatorPointer createQuantile(const ResolvedOptions& options, PreparedSample& data) {
  return std::make_unique<QuantileEstimator>(options, data);
}

}  // namespace kernreg
