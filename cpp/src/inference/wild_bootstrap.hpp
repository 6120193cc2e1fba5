#pragma once

#include <cstdint>
#include <optional>

#include "numerics/buffer.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

// The wild bootstrap: every residual is multiplied by a random number of mean 0 and variance 1, and the curve
// is fitted again. With normal multipliers, a bin's rows add up to one normal draw, so the rows are not
// needed.
class WildBootstrap {
 public:
  WildBootstrap(std::size_t bins, std::optional<std::uint32_t> seed);

  // The variance of the refitted curves at one location, to which a unit draw for each bin from `first` to
  // before `end` adds its `weight`.
  double resample(int first, int end, FunctionRef<double(int)> weight);

  // The critical value of a band over the locations resampled so far.
  double simultaneousCriticalValue(double level, double df, double tubeLength) const;

 private:
  Column multipliers_;
  Buffer<std::uint32_t> starts_;
  Column deviations_;
  // For each draw, its greatest squared deviation in standard errors.
  Column maxima_;
};

}  // namespace kernreg
