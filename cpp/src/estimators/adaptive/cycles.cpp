#include "estimators/adaptive/cycles.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "estimators/adaptive/constants.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {
namespace {

// A pair serves as a complex number.
Double2 times(Double2 a, Double2 b) {
  return Double2{a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]};
}

// The discrete Fourier transform of a power of two of values, by Stockham's form of the fast algorithm.
Buffer<Double2> fourierTransform(Buffer<Double2> values) {
  const std::size_t half = values.size() / 2;
  Buffer<Double2> next(values.size());
  for (std::size_t stride = 1; stride <= half; stride *= 2) {
    const double angle = std::numbers::pi * static_cast<double>(stride) / static_cast<double>(half);
    const Double2 step{sine(std::numbers::pi / 2 - angle), -sine(std::min(angle, std::numbers::pi - angle))};
    Double2 turn{1, 0};
    for (std::size_t block = 0; block < half; block += stride) {
      for (std::size_t i = block; i < block + stride; ++i) {
        next[block + i] = values[i] + values[i + half];
        next[block + i + stride] = times(values[i] - values[i + half], turn);
      }
      turn = times(turn, step);
    }
    std::swap(values, next);
  }
  return values;
}

}  // namespace

std::optional<Cycle> findCycle(const Runs& runs, const Candidate& candidate) {
  const auto residual = [&](int run) {
    return std::sqrt(runs.precision[run]) * (runs.y[run] - candidate.fit[run]);
  };
  double squares = 0;
  double products = 0;
  for (int run = 1; run < runs.size(); ++run) {
    squares += square(residual(run));
    products += residual(run) * residual(run - 1);
  }
  const double correlation = products / squares;

  // Four slots a run keep the phase of uneven x. The grid wraps round, which sets the spacing of the
  // frequencies tried, half a cycle to the range, and lets far-off runs take part.
  const std::size_t slots = std::bit_ceil(8 * static_cast<std::size_t>(runs.size()));
  const double period = 2.13 * runs.range;
  Buffer<Double2> grid(slots, Double2{});
  double total = 0;
  for (int run = 1; run < runs.size(); ++run) {
    const double whitened = residual(run) - correlation * residual(run - 1);
    const double turns = (runs.x[run] - runs.x[runs.size() / 2]) / period;
    grid[nearestInteger((turns - std::floor(turns)) * static_cast<double>(slots)) % slots] +=
        Double2{whitened, 0};
    total += square(whitened);
  }

  // From two cycles in all, to one in every two runs.
  const Buffer<Double2> spectrum = fourierTransform(std::move(grid));
  Cycle strongest{0, 0};
  for (int k = 4; k < runs.size(); ++k) {
    const double strength = 2 * laneSum(square(spectrum[k])) / total;
    if (strength > strongest.strength) strongest = {2 * std::numbers::pi * k / period, strength};
  }
  const double frequencies = runs.size() / 2.0;
  const double logChance =
      std::log(frequencies) + (frequencies - 1) * std::log(1 - strongest.strength / runs.size());
  if (logChance > -cycleSignificance) return std::nullopt;
  return strongest;
}

}  // namespace kernreg::adaptive
