#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "numerics/numbers.hpp"

namespace kernreg {

// SplitMix64 (Steele, Lea and Flood 2014). The standard library's distributions differ between
// implementations, and a seed must give the same result everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  // In the open interval (0, 1).
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }

  // One of 0 … count − 1.
  std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(((bits() >> 32) * count) >> 32);
  }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * sine(std::numbers::pi * (uniform() - 0.5));
  }

 private:
  std::uint64_t state_;
};

}  // namespace kernreg
