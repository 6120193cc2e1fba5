#pragma once

#include <bit>
#include <cstdint>

namespace kernreg {

// The first index of [begin, end) at which `isBefore` turns false, or `end`.
template <class Index, class Predicate>
Index partitionPoint(Index begin, Index end, Predicate isBefore) {
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if (isBefore(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

// The same over [0, end), in a time that grows with the logarithm of the answer's distance from `hint`.
template <class Index, class Predicate>
Index partitionPointNear(Index hint, Index end, Predicate isBefore) {
  Index low = hint;
  Index high = hint;
  if (hint > 0 && !isBefore(hint - 1)) {
    low = high = hint - 1;
    for (Index step = 1; low > 0 && !isBefore(low - 1); step *= 2) {
      high = low - 1;
      low = high > step ? high - step : 0;
    }
    return partitionPoint(low, high, isBefore);
  }
  // A sweep moves on by a few places at random, which would defeat branch prediction.
  if (constexpr Index glance = 4; end - hint >= glance) {
    const Index passed = isBefore(hint) + isBefore(hint + 1) + isBefore(hint + 2) + isBefore(hint + 3);
    low = high = hint + passed;
    if (passed < glance) return low;
  }
  for (Index step = 1; high < end && isBefore(high); step *= 2) {
    low = high + 1;
    high = end - low > step ? low + step : end;
  }
  return partitionPoint(low, high, isBefore);
}

// Numbers the doubles in increasing order.
inline std::uint64_t ordinalOf(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
  return bits >> 63 != 0 ? ~bits : bits | (std::uint64_t{1} << 63);
}

inline double fromOrdinal(std::uint64_t ordinal) {
  return std::bit_cast<double>(ordinal >> 63 != 0 ? ordinal ^ (std::uint64_t{1} << 63) : ~ordinal);
}

}  // namespace kernreg
