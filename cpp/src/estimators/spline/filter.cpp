#include "estimators/spline/filter.hpp"

namespace kernreg {
namespace {

// One lane runs up from the first point and the other down from the last. Each measures the slope back
// towards the rows that it has passed, so the two obey the same recurrence, and b is never negative.
using Lanes = InformationState<Double2>;

// Moves on by h, over which the slope drifts with variance qh.
Lanes advance(const Lanes& from, Double2 h, double q) {
  const Double2 b = from.b + from.a * h;
  const Double2 c = from.c + h * (from.b + b);
  // The adjugate of the drift's covariance.
  const Double2 driftA = q * h;
  const Double2 driftB = driftA * h * 0.5;
  const Double2 driftC = driftB * h * (2.0 / 3);
  const Double2 value = from.value - h * from.slope;

  const Double2 trace = from.a * driftC + from.b * (2 * driftB) + from.c * driftA;
  const Double2 kept = 1 / (1 + from.determinant * (driftA * driftC * 0.25) + trace);
  return {.a = kept * (from.a + from.determinant * driftA),
          .b = kept * (b + from.determinant * driftB),
          .c = kept * (c + from.determinant * driftC),
          .forValue = kept * (from.forValue + driftA * value + driftB * from.slope),
          .forSlope = kept * (from.forSlope + h * from.forValue + driftB * value + driftC * from.slope),
          .determinant = kept * from.determinant,
          .value = kept * value,
          .slope = kept * from.slope};
}

InformationState<double> lane(const Lanes& all, int k) {
  return {all.a[k],        all.b[k],           all.c[k],     all.forValue[k],
          all.forSlope[k], all.determinant[k], all.value[k], all.slope[k]};
}

// Adds the information from below a point to that from above it. Their slopes have opposite signs.
InformationState<double> join(const Lanes& rising, const Lanes& falling) {
  const InformationState<double> below = lane(rising, 0);
  const InformationState<double> above = lane(falling, 1);
  const auto valuePart = [](const auto& own, const auto& other) {
    return own.value + own.c * other.forValue + own.b * other.forSlope;
  };
  const auto slopePart = [](const auto& own, const auto& other) {
    return own.slope - own.a * other.forSlope - own.b * other.forValue;
  };
  const double mixed = below.a * above.c + below.c * above.a + 2 * below.b * above.b;
  return {.a = below.a + above.a,
          .b = above.b - below.b,
          .c = below.c + above.c,
          .forValue = below.forValue + above.forValue,
          .forSlope = above.forSlope - below.forSlope,
          .determinant = below.determinant + above.determinant + mixed,
          .value = valuePart(below, above) + valuePart(above, below),
          .slope = slopePart(above, below) - slopePart(below, above)};
}

}  // namespace

void filterSpline(const SplinePoints& points, double lambda,
                  FunctionRef<void(std::size_t, const InformationState<double>&)> visit) {
  const auto& [x, masses, range] = points;
  const std::size_t last = x.size() - 1;
  // Once the lanes have crossed, each meets the states that the other left behind.
  Buffer<Lanes> earlier(last / 2 + 1);
  const double q = 1 / lambda;
  Lanes state;
  for (std::size_t up = 0, down = last;; ++up, --down) {
    if (up <= down) earlier[up] = state;
    if (up >= down) visit(up, join(state, earlier[down]));
    if (up > down) visit(down, join(earlier[down], state));
    if (up == last) return;
    state.observe(Double2{masses[up].weight(), masses[down].weight()},
                  Double2{masses[up].weightedY(), masses[down].weightedY()});
    state = advance(state, Double2{x[up + 1] - x[up], x[down] - x[down - 1]} / range, q);
  }
}

}  // namespace kernreg
