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
// Each run reads one pool of multipliers from a place of its own, which spares a matrix of them.
constexpr std::uint32_t pool = 1 << 16;

}  // namespace

WildBootstrap::WildBootstrap(std::size_t runs, std::uint64_t seed)
    : multipliers_(pool + draws), starts_(runs), deviations_(draws), greatest_(draws, 0.0) {
  Random random(seed);
  for (double& multiplier : multipliers_) multiplier = random.normal();
  for (std::uint32_t& start : starts_) start = random.below(pool);
}

double WildBootstrap::resample(int first, int end, FunctionRef<double(int)> loading) {
  std::ranges::fill(deviations_, 0.0);
  for (int run = first; run < end; ++run) {
    const double perDraw = loading(run);
    const double* multipliers = &multipliers_[starts_[run]];
    for (int draw = 0; draw < draws; draw += 2) {
      store2(&deviations_[draw], load2(&deviations_[draw]) + perDraw * load2(&multipliers[draw]));
    }
  }
  double variance = 0;
  for (const double deviation : deviations_) variance += square(deviation) / draws;
  for (int draw = 0; draw < draws && variance > 0; ++draw) {
    greatest_[draw] = std::max(greatest_[draw], square(deviations_[draw]) / variance);
  }
  return variance;
}

// The draws are normal, so they lack what Student's t adds for an estimated variance.
double WildBootstrap::simultaneousCriticalValue(double level, double df, double tubeLength) const {
  const double forEstimating =
      criticalValue(level, df, tubeLength) / criticalValue(level, infinity, tubeLength);
  return std::sqrt(quantile(greatest_, level)) * forEstimating;
}

}  // namespace kernreg
