#pragma once

#include <cstddef>
#include <cstdint>

#include "numerics/buffer.hpp"

namespace kernreg {

// Entries grouped by site, which is a distinct x. An entry is one row, or stands for several.
struct Observations {
  Values x;  // Of each site, increasing.
  // Site s holds entries firstEntry[s] to firstEntry[s + 1] − 1. Empty: one each.
  std::span<const std::uint32_t> firstEntry;

  Values y;
  Values weights;  // Of the whole entry, on any scale. Empty: all 1.
  Values counts;   // How many rows each entry stands for. Empty: one.
  Values scatter;  // Σ w (y − ȳ)² within each entry. Empty: none.

  std::size_t sites() const { return x.size(); }
  std::size_t entries() const { return y.size(); }
  std::size_t first(std::size_t site) const { return firstEntry.empty() ? site : firstEntry[site]; }
  double weight(std::size_t i) const { return weights.empty() ? 1 : weights[i]; }
  double count(std::size_t i) const { return counts.empty() ? 1 : std::max(1.0, counts[i]); }
};

}  // namespace kernreg
