#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "numerics/numbers.hpp"

// Two doubles in one 128-bit vector, in the compilers' own notation, so that one source serves
// WebAssembly and native code.
namespace kernreg {

using Double2 = double __attribute__((vector_size(16)));
using Int64x2 = std::int64_t __attribute__((vector_size(16)));

inline Double2 splat(double value) {
  return Double2{value, value};
}

inline Double2 load2(const double* from) {
  Double2 lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store2(double* to, Double2 lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

inline double laneSum(Double2 lanes) {
  return lanes[0] + lanes[1];
}

// Written so that each is one instruction. A NaN in `b` gives `a`.
inline Double2 laneMin(Double2 a, Double2 b) {
  return b < a ? b : a;
}

inline Double2 laneMax(Double2 a, Double2 b) {
  return a < b ? b : a;
}

inline Double2 laneAbs(Double2 lanes) {
  return std::bit_cast<Double2>(std::bit_cast<Int64x2>(lanes) & INT64_MAX);
}

// Adding this rounds a double to a whole number and leaves that number in its low bits.
inline constexpr double roundingShift = 0x1.8p52;

// The whole number nearest to a value within ±2³¹. Much quicker than WebAssembly's checked conversion.
inline std::int32_t nearestInteger(double value) {
  return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(value + roundingShift));
}

// eᶻ for z ≤ 709, within 2 ulp; 0 where it would be subnormal.
inline Double2 exponential(Double2 z) {
  constexpr double log2e = 0x1.71547652b82fep0;
  constexpr double ln2High = 0x1.62e42fee00000p-1;
  constexpr double ln2Low = 0x1.a39ef35793c76p-33;

  // z = k ln 2 + r with |r| ≤ ½ ln 2
  const Double2 shifted = z * log2e + roundingShift;
  const Double2 k = shifted - roundingShift;
  const Double2 r = (z - k * ln2High) - k * ln2Low;

  // The Taylor series to r¹³, grouped so that its parts can run side by side.
  const Double2 r2 = r * r;
  const Double2 r4 = r2 * r2;
  const auto terms = [r](double even, double odd) { return 1 / even + r * (1 / odd); };
  const Double2 from2 = terms(2, 6) + r2 * terms(24, 120);
  const Double2 from6 = terms(720, 5040) + r2 * terms(40320, 362880);
  const Double2 from10 = terms(3628800, 39916800) + r2 * terms(479001600, 6227020800);
  const Double2 series = 1 + (r + r2 * (from2 + r4 * (from6 + r4 * from10)));

  using Unsigned = std::uint64_t __attribute__((vector_size(16)));
  const auto twoToK = std::bit_cast<Double2>((std::bit_cast<Unsigned>(shifted) + 1023) << 52);
  return z < -708 ? Double2{} : series * twoToK;
}

}  // namespace kernreg
