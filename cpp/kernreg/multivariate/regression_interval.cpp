#include <algorithm>
#include <cmath>

#include "kernreg/inference/tube.hpp"
#include "kernreg/multivariate/interval.hpp"
#include "kernreg/multivariate/regression.hpp"
#include "kernreg/support/error.hpp"

namespace kernreg::multivariate {
namespace {

constexpr std::size_t rowsForPooledNoise = 200;

// A fit whose bias is small beside its own standard error (Calonico, Cattaneo and Farrell 2018): the same
// window with the next terms of the polynomial. Levels have no such terms, so each λ is squared instead.
Smoothing lessBiased(Smoothing smoothing, int continuous) {
  smoothing.degree = std::max(2, smoothing.degree + 1);
  for (std::size_t j = continuous; j < smoothing.window.steepness.size(); ++j)
    smoothing.window.steepness[j] *= 2;
  return smoothing;
}

}  // namespace

// Generalised cross-validation over some of the rows. NaN if the fit passes through them all.
double Regression::pooledNoise() const {
  LocalEstimator local(sample_, tree(), choice_.smoothing);
  std::vector<double> at(sample_.columns());
  double squares = 0;
  double freedom = 0;
  for (std::size_t row = 0; row < sample_.size(); row += sample_.size() / rowsForPooledNoise + 1) {
    for (int j = 0; j < sample_.columns(); ++j) at[j] = tree().x(row, j);
    const double weight = tree().weights[row];
    if (weight == 0 || !local.fitAt(at)) continue;
    const NormalEquations& equations = local.fit().equations();
    squares += weight * square(tree().y[row] - equations.coefficients()[0]);
    freedom += weight * square(1 - (sample_.frequency ? 1 : weight) * equations.influence()[0]);
  }
  return freedom > 1e-6 ? squares / freedom : notANumber;
}

Band Regression::interval(const Table& locations, const IntervalOptions& options) const {
  if (options_.algorithm == Algorithm::binned) {
    fail(ErrorCode::invalidOption,
         {"interval needs the rows themselves, which algorithm \"binned\" does not keep."});
  }
  const Smoothing& smoothing = choice_.smoothing;
  LocalEstimator local(sample_, tree(),
                       options.correctBias ? lessBiased(smoothing, sample_.continuous) : smoothing);
  std::optional<double> pooled;
  const auto pooledOnce = [&] { return pooled ? *pooled : pooled.emplace(pooledNoise()); };

  const auto blank = [&] { return Column(locations.rows(), notANumber); };
  Band band{predict(locations), blank(), blank(), blank()};
  forEachPending(prepare(locations), [&](std::size_t location, Values at) {
    if (std::isnan(band.y[location]) || !local.fitAt(at)) return;
    const double centre = sample_.centre + local.fit().equations().coefficients()[0];
    const Uncertainty found = uncertaintyOf(local.fit(), sample_.frequency, pooledOnce);
    const double noise = options.kind == IntervalOptions::Kind::prediction ? found.noise : 0;
    const double margin = criticalValue(options.level, found.freedom) * std::sqrt(found.variance + noise);
    band.standardError[location] = std::sqrt(found.variance);
    band.lower[location] = std::min(centre - margin, band.y[location]);
    band.upper[location] = std::max(centre + margin, band.y[location]);
  });
  return band;
}

}  // namespace kernreg::multivariate
