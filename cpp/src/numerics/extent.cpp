#include "numerics/extent.hpp"

namespace kernreg {

Extent extentOf(Values values) {
  Double2 least = splat(infinity);
  Double2 greatest = splat(-infinity);
  // v × 0 is 0 for a finite v and NaN otherwise, so one sum checks them all.
  Double2 check{};
  const auto include = [&](Double2 a, Double2 b, Double2 c, Double2 d) {
    least = laneMin(least, laneMin(laneMin(a, b), laneMin(c, d)));
    greatest = laneMax(greatest, laneMax(laneMax(a, b), laneMax(c, d)));
    check += (a * 0 + b * 0) + (c * 0 + d * 0);
  };
  const double* at = values.data();
  const double* end = at + values.size();
  for (; end - at >= 8; at += 8) include(load2(at), load2(at + 2), load2(at + 4), load2(at + 6));
  for (; at < end; ++at) include(splat(*at), splat(*at), splat(*at), splat(*at));
  return {std::min(least[0], least[1]) + laneSum(check), std::max(greatest[0], greatest[1]) + laneSum(check)};
}

}  // namespace kernreg
