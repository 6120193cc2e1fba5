#include "inference/fit_statistics.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg {
namespace {

// A fit is good to 1e-9, so a residual divided by less than this would be mostly rounding.
constexpr double minDivisor = 1e-5;
// Of standardised y.
constexpr double minMeanSquare = 1e-18;

}  // namespace

void FitStatistics::add(const Point& point, double fitted, double leverage, FunctionRef<double()> refit) {
  const double own = point.scatter + point.weight * square(point.y - fitted);
  count += point.count;
  weight += point.weight;
  rss += own;
  trace += leverage * point.designWeight;
  const double divisor = 1 - leverage * point.rowDesignWeight;
  press += std::abs(divisor) > minDivisor ? own / square(divisor) : point.weight * square(point.y - refit());
}

double FitStatistics::gcv() const {
  const double divisor = 1 - trace / count;
  return divisor > minDivisor ? rss / weight / square(divisor) : infinity;
}

double FitStatistics::aicc(double penalty) const {
  const double penalisedDf = penalty * trace;
  if (!(penalisedDf + 2 < count)) return infinity;
  return logMeanSquare(rss / weight) + (count + penalisedDf) / (count - penalisedDf - 2);
}

double logMeanSquare(double meanSquare) {
  return std::isnan(meanSquare) ? infinity : std::log(std::max(meanSquare, minMeanSquare));
}

}  // namespace kernreg
