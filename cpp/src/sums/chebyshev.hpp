#pragma once

#include <cstdint>

#include "sums/local_sums.hpp"

namespace kernreg {

// An estimator's value in each of some windows, and the degree that gave it.
struct WindowValues {
  // Until they are set, the values are NaN and the degrees −1.
  explicit WindowValues(std::size_t count) : values(count, notANumber), degrees(count, -1) {}

  void set(std::size_t window, double value, int degree) {
    values[window] = value;
    degrees[window] = static_cast<std::int16_t>(degree);
  }
  // Takes the values of picked windows.
  void place(std::span<const std::uint32_t> numbers, const WindowValues& picked);

  Column values;
  Buffer<std::int16_t> degrees;
};

using Evaluator = FunctionRef<WindowValues(const Windows&)>;

// What `evaluate` would give, from as few of its windows as will do. Under a Gaussian kernel, an estimate
// is analytic in the window's centre. So where many windows lie close together it is found at Chebyshev
// nodes and interpolated, provided that the series is seen to converge.
//
// A Gaussian window with no point of `tree` within `farthestRow` bandwidths is left without a value.
WindowValues evaluateOrInterpolate(const Tree& tree, const SumSpec& spec, const Windows& windows,
                                   double farthestRow, Evaluator evaluate);

}  // namespace kernreg
