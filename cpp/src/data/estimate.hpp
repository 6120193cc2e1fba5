#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernreg/results.hpp"
#include "numerics/buffer.hpp"
#include "numerics/numbers.hpp"

namespace kernreg {

// Where an estimate is wanted.
struct Targets {
  enum class Kind {
    grid,    // shows only what the data support
    points,  // the sample's own distinct x
    given,
  };

  Kind kind = Kind::given;
  // In increasing order.
  Values x;
  // False if the caller will read only the values and the bandwidths.
  bool needsInterval = true;
};

struct JumpEstimate : Jump {
  // The curve just left of the break.
  double left;

  void multiplyBy(double factor) {
    for (double* value : {&size, &se, &lower, &upper, &left}) *value *= factor;
  }
};

// An estimator's answer at each target, in the units of x and y.
struct Estimate {
  Column y;
  // One for all targets, or one each. Empty if the estimator has no bandwidth.
  Column bandwidths;
  // Empty without an interval.
  Column lower;
  Column upper;
  Column se;
  // How many standard deviations the interval reaches, where the estimator says.
  double criticalValue = notANumber;
  std::optional<double> lambda;
  std::optional<double> df;
  // A row's standard deviation at each target, or empty, and the serial correlation that was allowed for.
  Column noiseSd;
  double correlation = 0;
  std::optional<Bounds> bounds;
  std::optional<std::vector<JumpEstimate>> jumps;
  std::vector<Season> seasons;
  // Each season at the targets, if those are the sample's points.
  std::vector<Column> seasonValues;
  std::vector<Effect> effects;
  std::vector<std::string> warnings;
};

}  // namespace kernreg
