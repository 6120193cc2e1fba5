#include "numerics/moments.hpp"

#include <cmath>

#include "numerics/error.hpp"
#include "numerics/extent.hpp"

namespace kernreg {

Moments momentsOf(Values values, Values weights) {
  // In units of the range, so that neither an offset nor a square can overflow.
  const double range = extentOf(values).length();
  if (range == 0) return {values[0], 0};
  if (std::isinf(range))
    fail(ErrorCode::invalidData, {"A column spans more than a double can hold. Rescale it."});
  double total = 0;
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    total += weight;
    sum += weight * ((values[i] - values[0]) / range);
  }
  const double mean = values[0] + sum / total * range;
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    squares += (weights.empty() ? 1 : weights[i]) * square((values[i] - mean) / range);
  }
  return {mean, range * std::sqrt(squares / total)};
}

Moments standardise(std::span<double> values, Values weights) {
  const Moments moments = momentsOf(values, weights);
  for (double& value : values) value = moments.standardise(value);
  return moments;
}

}  // namespace kernreg
