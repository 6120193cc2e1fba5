#include "wrappers/breaks/lines.hpp"

#include "estimators/adaptive/regression.hpp"

namespace kernreg::breaks {

double lineAt(const PooledPoints& points, std::size_t begin, std::size_t end, double x) {
  // In units of the points' own range, whose square cannot overflow.
  const double width = end - begin > 1 ? points.x[end - 1] - points.x[begin] : 1;
  adaptive::Regression line;
  for (std::size_t i = begin; i < end; ++i)
    line.add((points.x[i] - x) / width, points.masses[i].meanY(), points.masses[i].weight());
  return end - begin < 4 ? line.meanY : line.meanY - line.slope() * line.meanX;
}

}  // namespace kernreg::breaks
