#include "local/bandwidth_floor.hpp"

#include <cmath>

#include "kernels/constants.hpp"
#include "local/bandwidths.hpp"
#include "numerics/search.hpp"
#include "sums/neighbours.hpp"

namespace kernreg {
namespace {

// With this many rows at a typical x, their mean there needs no smoothing against noise.
constexpr double manyTies = 4;
// A gap no more than this many times its neighbours is an ordinary step between tied values.
constexpr double ordinaryGap = 3;

// The bandwidth, per unit of distance, that gives a row that far away real weight; or with `barely`, any.
double reachingFactor(const Kernel& kernel, bool barely) {
  if (kernel.base == Kernel::Base::function) return 0.65 / kernelSpread(kernel);
  if (kernel.isCompact()) return barely ? 1.003 : 1.4;
  return barely ? 0.25 : 0.6;
}

bool isOrdinaryGap(Values x, std::size_t right) {
  const double before = right > 1 ? x[right - 1] - x[right - 2] : infinity;
  const double after = right + 1 < x.size() ? x[right + 1] - x[right] : infinity;
  return x[right] - x[right - 1] <= ordinaryGap * std::min(before, after);
}

// In a gap, a window that holds one side alone would carry that side's slope far from its rows. So as a
// centre moves off by more than the spread of the rows in its window, the window grows to hold both sides.
void bridgeGaps(const Tree& tree, const Kernel& kernel, bool tied, Values centres, Column& widths) {
  const Values x = tree.x();
  const double barely = reachingFactor(kernel, true);
  // Distant rows set a slope with little weight. More would reach deep into the near side, and make a step.
  const double factor = mix(barely, reachingFactor(kernel, false), 0.15);
  std::size_t right = 0;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const double centre = centres[i];
    right = partitionPointNear(right, x.size(), [&](std::size_t point) { return x[point] < centre; });
    if (right == 0 || right == x.size()) continue;
    const double near = std::min(centre - x[right - 1], x[right] - centre);
    const double far = std::max(centre - x[right - 1], x[right] - centre);
    if (near == 0 || widths[i] >= factor * far) continue;
    if (tied && isOrdinaryGap(x, right)) {
      widths[i] = std::max(widths[i], barely * far);
      continue;
    }

    const LocalFit fit = fitAt(tree, {kernel.envelope()}, {centre, widths[i]});
    const double spreadsAway = fit.degree == 1 ? near / fit.spread() : infinity;
    const double share = std::clamp(2 * spreadsAway - 0.5, 0.0, 1.0);
    widths[i] = mix(widths[i], factor * far, share * share * (3 - 2 * share));
  }
}

// Rows under a higher-order kernel's negative lobes can cancel its total weight, by which the fit divides.
void outgrowNegativeLobes(const Tree& tree, const Kernel& kernel, Values centres, Column& widths) {
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const auto totalWeight = [&](const Kernel& weighing) {
      return fitAt(tree, {.kernel = weighing, .degree = 0, .tolerance = 1e-6}, {centres[i], widths[i]})
          .totalWeight();
    };
    while (widths[i] < 1e300 && !(totalWeight(kernel) > 0.3 * totalWeight(kernel.envelope())))
      widths[i] *= 1.1;
  }
}

}  // namespace

Column widenWhereSparse(const Tree& tree, const LocalSmoother& smoother, const Windows& windows,
                        double rowsPerPoint, double adjust) {
  const Values centres = windows.centres;
  if (centres.empty() || tree.size() == 0) return Column(windows.bandwidths);
  // `adjust` widens the floor too, but cannot lower it.
  const double stretch = std::max(adjust, 1.0);
  const bool tied = rowsPerPoint >= manyTies;
  const double factor = reachingFactor(smoother.kernel, tied);
  Column widths = neighbourDistances(tree.x(), centres, smoother.degree + (tied ? 1 : 2));
  for (std::size_t i = 0; i < widths.size(); ++i) {
    widths[i] = std::max(factor * widths[i], windows[i].h / stretch);
  }
  bridgeGaps(tree, smoother.kernel, tied, centres, widths);
  if (smoother.kernel.order() > 2) outgrowNegativeLobes(tree, smoother.kernel, centres, widths);
  for (double& h : widths) h *= stretch;
  return singleIfConstant(std::move(widths));
}

}  // namespace kernreg
