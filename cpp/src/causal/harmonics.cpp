#include "causal/harmonics.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "numerics/numbers.hpp"
#include "wrappers/season/cycle.hpp"

namespace kernreg {
namespace {

constexpr int maxHarmonics = 12;
// Uneven x could show any number, but each costs a little accuracy.
constexpr int harmonicsOffGrid = 6;
constexpr double maxShapePoints = 168;
constexpr double usualShapePoints = 48;

}  // namespace

void Harmonics::evaluate(double x, bool temporal, std::span<double> values) const {
  const double position = season::Cycle(period, temporal).position(x);
  const double halfAngle = std::numbers::pi * (position - std::round(position));
  const double halfSine = sine(halfAngle);
  const double cosine1 = 1 - 2 * square(halfSine);
  const double sine1 = 2 * halfSine * sine(std::numbers::pi / 2 - std::abs(halfAngle));
  double cosineK = 1;
  double sineK = 0;
  for (std::size_t term = 0; term < terms(); term += 2) {
    values[term] = cosineK * cosine1 - sineK * sine1;
    values[term + 1] = sineK * cosine1 + cosineK * sine1;
    cosineK = values[term];
    sineK = values[term + 1];
  }
}

Season Harmonics::shape(Values coefficients, double firstX, bool temporal) const {
  const season::Cycle cycle(period, temporal);
  const double points = steps > 0 && steps <= maxShapePoints ? std::round(steps) : usualShapePoints;
  Season season{period, {}, {}};
  std::array<double, 2 * maxHarmonics> values{};
  for (int i = 0; i < points; ++i) {
    season.x.push_back(i == 0 ? firstX : cycle.xAt(cycle.position(firstX) + i / points));
    evaluate(season.x.back(), temporal, values);
    double sum = 0;
    for (std::size_t term = 0; term < terms(); ++term) sum += coefficients[term] * values[term];
    season.y.push_back(sum);
  }
  return season;
}

Harmonics harmonicsFor(double period, Values x) {
  const std::optional<double> step = season::gridStep(x);
  if (!step) return {period, harmonicsOffGrid};
  const double steps = period / *step;
  // Months are not quite equal, so twelve of their steps may fall a little short of a year.
  return {period, static_cast<int>(std::min<double>(0.51 * steps, maxHarmonics)), steps};
}

}  // namespace kernreg
