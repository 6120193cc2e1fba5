#pragma once

#include <array>
#include <cmath>
#include <limits>

namespace kernreg {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

// eᶻ. This and `sine` give the same bits as their vector forms, and the same on every platform.
double exponential(double z);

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

inline double root(double value, int degree) {
  return exponential(std::log(value) / degree);
}

// From `a` at 0 to `b` at 1, without the branches of std::lerp.
template <class T>
constexpr T mix(T a, T b, double fraction) {
  return a + fraction * (b - a);
}

constexpr double factorial(int k) {
  return k < 2 ? 1 : k * factorial(k - 1);
}

// reciprocals[k] = 1/k, for series whose loops cannot afford to divide.
inline constexpr auto reciprocals = [] {
  std::array<double, 41> values{};
  for (int k = 1; k <= 40; ++k) values[k] = 1.0 / k;
  return values;
}();

// sin(angle) for |angle| ≤ π/2, from its Taylor series. T is double or Double2.
template <class T>
constexpr T sine(T angle) {
  const T angleSquared = angle * angle;
  T series = T{} + 1;
  for (int k = 20; k > 0; k -= 2) series = 1 - series * angleSquared * (reciprocals[k] * reciprocals[k + 1]);
  return angle * series;
}

}  // namespace kernreg
