#pragma once

#include "causal/running_bounds.hpp"
#include "causal/season_watch.hpp"
#include "causal/trailing_fit.hpp"
#include "causal/trend_average.hpp"
#include "estimators/estimator.hpp"

namespace kernreg {

struct StreamRow {
  double x;
  double y;
  double weight = 1;
  // The caller's value for the row's label, or 0.
  double label = 0;
};

// The causal curve at one x. What is not known yet is NaN.
struct CausalValue {
  double x = notANumber;
  double y = notANumber;
  double lower = notANumber;
  double upper = notANumber;
  double se = notANumber;
  double bandwidth = 0;
  double noiseSd = notANumber;
};

// The causal curve of rows that come in order of x. Both `causal: true` and Tracker run it, on the caller's
// own numbers, so they agree to the bit. The rows at the latest x stay *open*, as more may join them: the
// model that holds them is made from the one before them, as often as it is asked for.
class CausalStream {
 public:
  static constexpr std::size_t maxLabels = 500;

  CausalStream(const ResolvedOptions& options, WeightType weightType, bool hasLabels);

  // Fails on a row, with nothing missing, whose squares could not be computed. `row` is its number.
  static void checkSize(const StreamRow& values, std::size_t row);
  // Fails if these, with the labels so far, are too many.
  void checkLabels(Values labels) const;

  void add(const StreamRow& row);
  // At an x at or after the latest row's. It changes no later result.
  CausalValue valueAt(double x);
  // The same for many, with what is known of the whole curve after the latest row.
  Estimate estimateOf(std::span<const CausalValue> values) const;
  void describe(Estimate& estimate);

  void transfer(Archive& archive);

 private:
  struct Label {
    double value;
    std::size_t rows;
  };

  // Of the rows about the mean of their x and label, with the same fading memory as the noise.
  struct Scatter {
    double squares = 0;
    double df = 0;
    double rowWeight = 0;
    double rows = 0;
  };

  std::size_t numberOf(double label);
  void evaluate();
  void close();
  void restart(const SeasonWatch& watch);
  WeightedPoint openPoint() const;
  Bounds bounds() const;
  double rowVariance(const Belief& belief) const;
  double criticalValueFor(double level, double df);

  // What the options say.
  double adjust_;
  bool temporal_;
  bool hasLabels_;
  bool countsFrequencies_;
  std::optional<IntervalOptions> interval_;
  std::optional<Bounds> givenBounds_;
  bool findsBounds_;
  std::optional<SeasonWatch> seasonWatch_;
  std::optional<TrailingFit> localFit_;

  // The origin of y and the unit of weight. Its weight is 0 until there is one.
  StreamRow first_{0, 0, 0};
  std::vector<Label> labels_;
  std::vector<LabelledRows> open_;
  Extent openY_;
  bool isOpenBinary_ = true;
  Scatter scatter_;
  RunningBounds closedBounds_;
  double closedDf_ = 0;
  // Without the open rows, and with them. The second and its belief are stale unless `isEvaluated_`.
  TrendAverage closed_;
  TrendAverage current_;
  Belief belief_;
  bool isEvaluated_ = false;
  // By degrees of freedom; 0 until first needed.
  std::array<double, 33> criticalValues_{};
};

}  // namespace kernreg
