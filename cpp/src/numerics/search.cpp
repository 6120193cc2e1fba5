#include "numerics/search.hpp"

#include <algorithm>

namespace kernreg {
namespace {

// It stops short of overflow, which a search among all the doubles would reach.
std::uint64_t longer(std::uint64_t step) {
  return 4 * std::min(step, std::uint64_t{1} << 60);
}

}  // namespace

std::uint64_t gallop(std::uint64_t hint, std::uint64_t end, FunctionRef<bool(std::uint64_t)> isBefore) {
  std::uint64_t low = hint;
  std::uint64_t high = hint;
  for (std::uint64_t step = 4; low > 0 && !isBefore(low - 1); step = longer(step)) {
    high = low - 1;
    low = high > step ? high - step : 0;
  }
  if (low == hint) {
    for (std::uint64_t step = 4; high < end && isBefore(high); step = longer(step)) {
      low = high + 1;
      high = end - low > step ? low + step : end;
    }
  }
  return partitionPoint(low, high, isBefore);
}

}  // namespace kernreg
