#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "numerics/function_ref.hpp"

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
std::uint64_t gallop(std::uint64_t hint, std::uint64_t end, FunctionRef<bool(std::uint64_t)> isBefore);

// The same, quicker still when the answer is just past the hint. A sweep moves on by a few places at
// random, so those are counted without branching.
template <class Predicate>
[[gnu::always_inline]] inline std::size_t partitionPointNear(std::size_t hint, std::size_t end,
                                                             Predicate isBefore) {
  if (hint == 0 || isBefore(hint - 1)) [[likely]] {
    if (hint == end) return end;
    if (hint + 8 <= end && !isBefore(hint + 7)) [[likely]] {
      std::size_t passed = isBefore(hint + 3) ? 4 : 0;
      passed += isBefore(hint + passed + 1) ? 2 : 0;
      return hint + passed + isBefore(hint + passed);
    }
  }
  return gallop(hint, end, [isBefore](std::uint64_t i) { return isBefore(static_cast<std::size_t>(i)); });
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
