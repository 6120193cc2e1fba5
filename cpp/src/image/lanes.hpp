#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// Neighbouring pixels side by side in one vector of floats. No lane's result depends on another's, so
// it does not matter where a tile begins.
namespace kernreg::image {

inline constexpr int laneCount = 4;
using Lanes = float __attribute__((vector_size(4 * laneCount)));
using LaneBits = std::int32_t __attribute__((vector_size(4 * laneCount)));

inline Lanes everyLane(float value) {
  return value - Lanes{};
}

inline Lanes loadLanes(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void storeLanes(float* to, Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

inline Lanes atLeast(Lanes value, float min) {
  return value < min ? everyLane(min) : value;
}

inline Lanes atMost(Lanes value, float max) {
  return max < value ? everyLane(max) : value;
}

inline float largestLane(Lanes lanes) {
  float largest = lanes[0];
  for (int lane = 1; lane < laneCount; ++lane) largest = largest < lanes[lane] ? lanes[lane] : largest;
  return largest;
}

inline Lanes squareRoot(Lanes value) {
  for (int lane = 0; lane < laneCount; ++lane) value[lane] = std::sqrt(value[lane]);
  return value;
}

// 2ᶻ for |z| < 126, to a relative 4e-6.
inline Lanes powerOfTwo(Lanes z) {
  // Adding this rounds a float to a whole number and leaves that number in its low bits.
  constexpr float shift = 0x1.8p23F;
  const Lanes shifted = z + shift;
  const Lanes r = (z - (shifted - shift)) * 0.69314718F;
  const Lanes series = 1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120)))));
  const LaneBits whole = std::bit_cast<LaneBits>(shifted) - std::bit_cast<std::int32_t>(shift);
  return series * std::bit_cast<Lanes>((whole + 127) << 23);
}

// log₂ of a positive number, to 2e-5.
inline Lanes logarithmOfTwo(Lanes value) {
  const auto bits = std::bit_cast<LaneBits>(value);
  const Lanes exponent = __builtin_convertvector((bits >> 23) - 127, Lanes);
  const auto mantissa = std::bit_cast<Lanes>((bits & 0x7fffff) | (127 << 23));
  // ln m = 2 artanh t
  const Lanes t = (mantissa - 1) / (mantissa + 1);
  const Lanes t2 = t * t;
  return exponent + 2.88539008F * t * (1 + t2 * (1.0F / 3 + t2 * (1.0F / 5 + t2 * (1.0F / 7))));
}

}  // namespace kernreg::image
