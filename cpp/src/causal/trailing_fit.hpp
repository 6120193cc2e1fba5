#pragma once

#include "causal/pace.hpp"
#include "causal/trailing_window.hpp"

namespace kernreg {

// A one-sided local polynomial. Without a bandwidth, a ladder of them is weighted by past errors of
// prediction, and the fit takes their geometric mean.
class TrailingFit {
 public:
  TrailingFit(const LocalModel& model, std::optional<double> bandwidth, double adjust);

  // `spread` is the variance with which a good estimator predicted the point.
  void add(WeightedPoint point, const Pace& pace, double spread);

  // At an x at or after `newest`, which has yet to be added.
  double estimate(double x, WeightedPoint newest, const Pace& pace);
  double bandwidth(const Pace& pace) const;

  void transfer(Archive& archive) { archive(window_, losses_, rung_, untilScored_); }

 private:
  static constexpr std::size_t rungs = 12;

  double bandwidthOfRung(double rung, const Pace& pace) const;
  void score(WeightedPoint point, const Pace& pace, double spread);

  TrailingWindow window_;
  std::optional<double> given_;
  double adjust_;
  // The bandwidth of the lowest rung, in spacings.
  double narrowest_;
  std::array<double, rungs> losses_{};
  double rung_ = (rungs - 1) / 2.0;
  double untilScored_ = 0;
};

}  // namespace kernreg
