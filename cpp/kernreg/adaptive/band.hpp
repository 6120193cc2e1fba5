#pragma once

#include <cstdint>

#include "kernreg/adaptive/curve.hpp"

namespace kernreg::adaptive {

struct BandOptions {
  double level = 0.95;
  bool simultaneous = false;  // For the whole curve at once, not each point.
  bool prediction = false;    // For a new row, not the curve.
  bool bootstrap = false;
  bool allowForBias = true;
  std::uint64_t seed = 0;
};

// An interval about a curve, which must outlive it. It takes the blend's shares as given, which makes the
// curve linear in y, and works from the weights that the runs then have.
class Band {
 public:
  // Fails if the data leave no residuals to judge the noise by.
  Band(const Curve& curve, const BandOptions& options);

  // Of the curve at x, with the allowance for bias.
  double standardError(double x) const;
  double halfWidth(double x) const;

 private:
  const Curve& curve_;
  bool prediction_;
  Buffer<Pair> errors_;  // At each knot: the standard errors of the curve and of its slope.
  double critical_;
};

}  // namespace kernreg::adaptive
