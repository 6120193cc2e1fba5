#pragma once

#include <limits>

namespace kernreg {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr T square(T value) {
  return value * value;
}

template <class T>
constexpr T integerPower(T base, int exponent) {
  T result = T{} + 1;
  for (int k = 0; k < exponent; ++k) result *= base;
  return result;
}

constexpr double factorial(int k) {
  return k < 2 ? 1 : k * factorial(k - 1);
}

}  // namespace kernreg
