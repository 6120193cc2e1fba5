#pragma once

#include <cstdint>

#include "sums/local_fit.hpp"

namespace kernreg {

// An estimator's value in each of some windows, and the degree that gave it.
struct WindowValues {
  // Until they are set, the values are NaN and the degrees those of a fit to no rows.
  explicit WindowValues(std::size_t count)
      : values(count, notANumber), degrees(count, LocalFit::noDegree), unresolved(count, false) {}

  void set(std::size_t window, double value, int degree) {
    values[window] = value;
    degrees[window] = static_cast<std::int8_t>(degree);
  }
  // Takes the values of picked windows.
  void place(std::span<const std::uint32_t> numbers, const WindowValues& picked);

  Column values;
  Buffer<std::int8_t> degrees;
  // Where a tree of cells could not resolve the rows.
  Buffer<bool> unresolved;
};

using Evaluator = FunctionRef<WindowValues(const Windows&)>;

// What `evaluate` would give, from as few of its windows as will do. Under a Gaussian kernel, an estimate
// is analytic in the window's centre. So where many windows lie close together it is found at Chebyshev
// nodes and interpolated, provided that the series is seen to converge.
//
// A Gaussian window with no point of `tree` within `maxGap` bandwidths is left without a value.
WindowValues evaluateOrInterpolate(const Tree& tree, const SumSpec& spec, const Windows& windows,
                                   double maxGap, Evaluator evaluate);

}  // namespace kernreg
