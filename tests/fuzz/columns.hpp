#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>

#include "numerics/buffer.hpp"
#include "numerics/random.hpp"

namespace kernreg {

// Seeded values of a chosen spread, offset and coarseness, with a few that the fuzzer picks outright.
inline Column drawColumn(FuzzedDataProvider& input, int rows) {
  Random random(input.ConsumeIntegral<std::uint8_t>());
  const double levels = input.PickValueInArray({1e15, 1e15, 1.0, 2.0, 5.0, 40.0});
  const double skew = input.PickValueInArray({0.0, 0.0, 3.0, 40.0});
  const double unit = input.PickValueInArray({1.0, 1.0, 1e-15, 1e9, 1e-200, 1e200});
  const double offset = input.PickValueInArray({0.0, 0.0, -0.5, 1.7e12});
  Column values(rows);
  for (double& value : values) {
    const double level = std::round(levels * random.uniform()) / levels;
    value = unit * (offset + (skew > 0 ? std::exp(skew * level) : level));
  }
  for (int odd = input.ConsumeIntegralInRange(0, 2); odd > 0; --odd) {
    const double value = input.PickValueInArray({0.0, 1.0, 1e-300, 1e14, 1e300, -1e7, notANumber});
    values[input.ConsumeIntegralInRange(0, rows - 1)] = value;
  }
  return values;
}

}  // namespace kernreg
