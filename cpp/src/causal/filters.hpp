#pragma once

#include <array>
#include <cstddef>

#include "numerics/simd.hpp"

// Kalman filters of a level and its slope, side by side (Harvey 1989). Once settled, each is a one-sided
// local constant or local line whose weights decay exponentially. Unlike such a fit, it knows its own
// variance, so it starts, and resumes after a gap, with the right weights.
namespace kernreg {

// The slope is per spacing. Variances are multiples of `noise`, that of a point of weight 1.
template <class T>
struct TrendState {
  T level;
  T slope;
  T levelVariance;
  T covariance;
  T slopeVariance;
  T noise;
};

using Trend = TrendState<double>;

// The *steady* filters come first: levels that wander, and then slopes that do, each from short memory to
// long. The rest follow a jump as it ages.
inline constexpr std::size_t steadyFilters = 28;
inline constexpr std::size_t jumpStages = 4;
inline constexpr std::size_t filterCount = steadyFilters + jumpStages;

// A number for each filter.
using ByFilter = std::array<double, filterCount>;

// The probability of each steady filter before any data.
const ByFilter& filterPriors();

class Filters {
 public:
  Filters() = default;
  // From the first point. `adjust` multiplies every filter's bandwidth.
  Filters(double y, double weight, double adjust);

  Trend operator[](std::size_t filter) const;
  void set(std::size_t filter, const Trend& trend);

  // The moments of a mixture of the filters. The weights need not add up to 1.
  Trend mixture(const ByFilter& weights) const;
  // The share of its slope that such a mixture keeps over a step.
  double persistence(const ByFilter& weights, double step) const;

  // Makes each steady filter a mixture of itself and `source`, which takes the given share.
  void admit(const Trend& source, const ByFilter& shares, double meanWeight);
  // The same for one filter and the one before it.
  void admitPrevious(std::size_t filter, double share);

  void predict(double step, double stretch, double meanWeight);
  // Multiplies each weight by the filter's tempered likelihood of y. `variance` is that of y about the true
  // level, as a multiple of the noise, and `extra` is added to every filter's in the units of y².
  void weigh(ByFilter& weights, double y, double variance, double extra, double reference) const;
  void measureNoise(double y, double variance, double rate, double floor);
  void scaleNoise(double factor);
  void shift(double level, double slope);
  void correct(double y, double weight);

 private:
  // Two filters share each vector.
  std::array<TrendState<Double2>, filterCount / 2> pairs_;
  double adjust_;
};

}  // namespace kernreg
