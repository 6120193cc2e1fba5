#pragma once

#include "data/sample.hpp"
#include "kernreg/results.hpp"
#include "wrappers/season/cycle.hpp"
#include "wrappers/season/phase_table.hpp"

namespace kernreg::season {

// One season: S(x) = g(x) s(phase, x). The pattern s changes slowly along x, and the gain g is 1, or the
// trend over its mean, or between the two.
class Component {
 public:
  // x is increasing. Fails if it is too short or too sparse to show the cycle.
  Component(Cycle cycle, Values x);

  // One step of backfitting. `adjusted` is y less all the seasons as they stand, and is kept so.
  // The gain may follow the level if there is a `zero`, below which y never falls.
  void refit(Values weights, std::span<double> adjusted, std::optional<double> zero, bool mayDrift);

  // At each x.
  Values values() const { return values_; }
  double df() const { return pattern_.df; }
  // The mean square of the season over the cycle about each x.
  Column meanSquares(Values weights) const;
  // Its average shape over the first cycle, times `scale`.
  Season shape(double scale) const;

 private:
  // Where a point lies in the table: between `phase` and the next, and `block` and the next.
  struct Place {
    int phase;
    int block;
    float phaseFraction;
    float blockFraction;
  };

  int phaseAfter(int phase) const { return phase + 1 < phases_ ? phase + 1 : 0; }
  Column gainsFor(Values weights, Values trend, Values residuals, double zero) const;
  PhaseTable tabulate(Values weights, Values residuals, Values gains) const;
  double patternAt(Place place) const;

  Cycle cycle_;
  // In cycles.
  Column positions_;
  double trendWindow_;
  int phases_;
  int blocks_;
  Buffer<Place> places_;

  Pattern pattern_;
  Column values_;
  // By phase: whether any row is near it. By block: the sum of the gains.
  Buffer<bool> isSeen_;
  Column blockGains_;
};

}  // namespace kernreg::season
