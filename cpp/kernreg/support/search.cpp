#include "kernreg/support/search.hpp"

namespace kernreg {

std::uint64_t gallop(std::uint64_t hint, std::uint64_t end, FunctionRef<bool(std::uint64_t)> isBefore) {
  std::uint64_t low = hint;
  std::uint64_t high = hint;
  for (std::uint64_t step = 4; low > 0 && !isBefore(low - 1); step *= 4) {
    high = low - 1;
    low = high > step ? high - step : 0;
  }
  if (low == hint) {
    for (std::uint64_t step = 4; high < end && isBefore(high); step *= 4) {
      low = high + 1;
      high = end - low > step ? low + step : end;
    }
  }
  return partitionPoint(low, high, isBefore);
}

}  // namespace kernreg
