#include "inference/wild_bootstrap.hpp"

#include <cmath>

#include "inference/tube.hpp"
#include "numerics/random.hpp"
#include "numerics/simd.hpp"
#include "numerics/sort.hpp"

namespace kernreg {
namespace {

// Enough to place a 95% quantile within about 3%.
constexpr int draws = 1000;
// Each bin reads one pool of multipliers from a place of its own, which spares a matrix of them.
constexpr std::uint32_t poolSize = 1 << 16;

}  // namespace

WildBootstrap::WildBootstrap(std::size_t bins, std::optional<std::uint32_t> seed)
    : multipliers_(poolSize + draws), starts_(bins), deviations_(draws), maxima_(draws, 0.0) {
  Random random(seed.value_or(1));
  for (double& multiplier : multipliers_) multiplier = random.normal();
  for (std::uint32_t& start : starts_) start = random.below(poolSize);
}

double WildBootstrap::resample(int first, int end, FunctionRef<double(int)> weight) {
  std::ranges::fill(deviations_, 0.0);
  for (int bin = first; bin < end; ++bin) {
    const double perDraw = weight(bin);
    const double* multipliers = &multipliers_[starts_[bin]];
    for (int draw = 0; draw < draws; draw += 2) {
      store2(&deviations_[draw], load2(&deviations_[draw]) + perDraw * load2(&multipliers[draw]));
    }
  }
  double variance = 0;
  for (const double deviation : deviations_) variance += square(deviation) / draws;
  for (int draw = 0; draw < draws && variance > 0; ++draw) {
    maxima_[draw] = std::max(maxima_[draw], square(deviations_[draw]) / variance);
  }
  return variance;
}

// The draws are normal, so they lack what Student's t adds for an estimated variance.
double WildBootstrap::simultaneousCriticalValue(double level, double df, double tubeLength) const {
  const double forEstimating =
      criticalValue(level, df, tubeLength) / criticalValue(level, infinity, tubeLength);
  return std::sqrt(quantile(maxima_, level)) * forEstimating;
}

}  // namespace kernreg
