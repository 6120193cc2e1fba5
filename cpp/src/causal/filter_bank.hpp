#pragma once

#include "causal/filters.hpp"
#include "causal/pace.hpp"

namespace kernreg {

// The filters, each weighted by how well it has predicted. The truth may pass from one filter's ways to
// another's, or jump, so a filter that has fallen behind starts again from the others (interacting multiple
// models, Blom and Bar-Shalom 1988). How often each of these happens is learned as well.
class FilterBank {
 public:
  FilterBank() = default;
  FilterBank(double y, double weight, double adjust);

  // For each later point, call these three in order. `predict` returns the trend that is expected there.
  Trend predict(const Pace& pace);
  // `variance` is that of y about the true level, as a multiple of the noise. y counts as `df` towards
  // measuring the noise.
  void weigh(double y, double variance, double df, const Trend& expected, const Pace& pace);
  void correct(double y, double weight);

  // Moves every filter, when something else has come to explain a part of y.
  void shift(double level, double slope);
  void scaleNoise(double factor);
  double persistence(double step) const { return judged_.persistence(weights_, step); }

  // The trend so many spacings after the latest point: as the data have it, and under `adjust`.
  Trend trend(double step, double meanWeight) const { return forecast(judged_, step, meanWeight); }
  Trend adjustedTrend(double step, double meanWeight) const { return forecast(adjusted_, step, meanWeight); }
  double noiseDf() const { return noiseDf_; }
  bool isAdjusted() const { return adjust_ != 1; }

 private:
  Trend forecast(const Filters& filters, double step, double meanWeight) const;
  void switchFilters(const Pace& pace);
  void ageJumps();
  double probabilityOfJump(double z2, const Pace& pace);

  // The weights are those of `judged_`. With `adjust`, `adjusted_` shares them.
  Filters judged_;
  Filters adjusted_;
  double adjust_;
  ByFilter weights_;
  // The mean of the steady filters' past weights, by which a switch picks its filter.
  ByFilter habits_;
  // The expected numbers so far.
  double jumps_;
  double outliers_;
  double noiseDf_;
  // The probability that the latest point was a jump or an outlier. A jump straight after one is most often
  // the way back, so it is not counted. This is the share of each stage that is.
  double surprise_;
  std::array<double, jumpStages> countedShares_;
};

}  // namespace kernreg
