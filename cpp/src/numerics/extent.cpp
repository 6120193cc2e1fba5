#include "numerics/extent.hpp"

namespace kernreg {

Extent extentOf(Values values) {
  Double2 minima = splat(infinity);
  Double2 maxima = splat(-infinity);
  // v × 0 is 0 for a finite v and NaN otherwise, so one sum checks them all.
  Double2 check{};
  const auto include = [&](Double2 a, Double2 b, Double2 c, Double2 d) {
    minima = laneMin(minima, laneMin(laneMin(a, b), laneMin(c, d)));
    maxima = laneMax(maxima, laneMax(laneMax(a, b), laneMax(c, d)));
    check += (a * 0 + b * 0) + (c * 0 + d * 0);
  };
  const double* at = values.data();
  const double* end = at + values.size();
  for (; end - at >= 8; at += 8) include(load2(at), load2(at + 2), load2(at + 4), load2(at + 6));
  for (; at < end; ++at) include(splat(*at), splat(*at), splat(*at), splat(*at));
  return {std::min(minima[0], minima[1]) + laneSum(check), std::max(maxima[0], maxima[1]) + laneSum(check)};
}

}  // namespace kernreg
