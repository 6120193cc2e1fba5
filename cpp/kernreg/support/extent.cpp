#include "kernreg/support/extent.hpp"

namespace kernreg {

Extent extentOf(Values values) {
  Pair least = both(infinity);
  Pair greatest = both(-infinity);
  // v × 0 is 0 for a finite v and NaN otherwise, so one sum checks them all.
  Pair check{};
  const auto include = [&](Pair a, Pair b, Pair c, Pair d) {
    least = lesser(least, lesser(lesser(a, b), lesser(c, d)));
    greatest = greater(greatest, greater(greater(a, b), greater(c, d)));
    check += (a * 0 + b * 0) + (c * 0 + d * 0);
  };
  const double* at = values.data();
  const double* end = at + values.size();
  for (; end - at >= 8; at += 8) include(loadPair(at), loadPair(at + 2), loadPair(at + 4), loadPair(at + 6));
  for (; at < end; ++at) include(both(*at), both(*at), both(*at), both(*at));
  return {std::min(least[0], least[1]) + laneSum(check), std::max(greatest[0], greatest[1]) + laneSum(check)};
}

}  // namespace kernreg
