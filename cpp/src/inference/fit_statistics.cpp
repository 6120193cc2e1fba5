#include "inference/fit_statistics.hpp"

#include <cmath>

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
  squares += own;
  trace += leverage * point.designWeight;
  const double divisor = 1 - leverage * point.rowDesignWeight;
  leftOutSquares +=
      std::abs(divisor) > minDivisor ? own / square(divisor) : point.weight * square(point.y - refit());
}

double FitStatistics::gcv() const {
  const double divisor = 1 - trace / count;
  return divisor > minDivisor ? squares / weight / square(divisor) : infinity;
}

double FitStatistics::aicc(double cost) const {
  const double spent = cost * trace;
  if (!(spent + 2 < count)) return infinity;
  return logMeanSquare(squares / weight) + (count + spent) / (count - spent - 2);
}

double fitWithoutPoint(const Tree& tree, const LocalModel& model, Window window) {
  if (!tree.holdsRows()) return notANumber;
  const std::size_t own = tree.nearest(window.centre);
  const KernelSums kernelSums(tree, model.spec());
  Range range = kernelSums.pointsIn(window);
  if (model.kernel.isGaussian()) {
    // However far off the other points are, the nearest of them then carry the fit.
    const Values x = tree.x();
    const std::size_t others = model.degree + 1;
    const double before = own >= others ? x[own] - x[own - others] : infinity;
    const double after = own + others < x.size() ? x[own + others] - x[own] : infinity;
    const double radius = std::sqrt(square(std::min(before, after) / window.h) + square(kernelSums.reach()));
    range = kernelSums.pointsWithin(window.centre, radius * window.h * (1 + 1e-15));
  }
  Buffer<Mass> masses(tree.masses().subspan(range.begin, range.size()));
  if (own >= range.begin && own < range.end) masses[own - range.begin] = Mass{};
  LocalModel direct = model;
  direct.direct = true;
  return fitAt(Tree(tree.x().subspan(range.begin, range.size()), std::move(masses)), direct, window)
      .estimate();
}

double logMeanSquare(double meanSquare) {
  return std::isnan(meanSquare) ? infinity : std::log(std::max(meanSquare, minMeanSquare));
}

}  // namespace kernreg
