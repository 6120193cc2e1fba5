#include "sums/fitting.hpp"

#include <cmath>

#include "sums/recentred_fit.hpp"
#include "sums/sweep.hpp"

namespace kernreg {
namespace {

// Quick sums are wrong by a fixed share of their absolute weight: at most 1e-13, whether from a Gaussian's
// series or from rounding. A fit is within 1e-9 if its pivots are at least this share of it.
constexpr double margin = 1e-4;

}  // namespace

void forEachFit(const Tree& tree, const LocalModel& model, const Windows& windows, FitVisitor visit) {
  const KernelSums kernelSums(tree, model.spec());
  const RecentredFitter recentred(kernelSums, model.degree);
  const bool gaussian = model.kernel.isGaussian();
  std::size_t nearest = 0;

  forEachSums(kernelSums, windows, [&](std::size_t i, Range range, const LocalSums& sums) {
    const Window window = sums.window;
    if (gaussian ? tree.size() == 0 : range.size() == 0) {
      visit(i, LocalFit(window));
      return;
    }

    Coefficients minPivot;
    for (int k = 0; k <= model.degree; ++k) {
      // Off-centre rows cancel in the solve, the more so the higher the power.
      minPivot[k] = margin * (sums.absoluteWeight + (1 << 2 * k) * std::abs(sums.sums[2 * k].weight()));
    }
    if (const LocalFit quick(sums, model.degree, minPivot); quick.degree == model.degree) {
      visit(i, quick);
      return;
    }
    if (sums.errors != nullptr) {
      const LocalFit quick(sums, model.degree, {});
      if (quick.degree == model.degree && quick.withstands(*sums.errors)) {
        visit(i, quick);
        return;
      }
    }
    nearest = tree.nearest(window.centre, nearest);
    visit(i, recentred.fit(sums, nearest));
  });
}

LocalFit fitAt(const Tree& tree, const LocalModel& model, Window window) {
  LocalFit result;
  forEachFit(tree, model, {{&window.centre, 1}, {&window.h, 1}},
             [&](std::size_t, const LocalFit& fit) { result = fit; });
  return result;
}

Column unitWeights(const LocalFit& fit, const Kernel& kernel, const Coefficients& polynomial, Values x) {
  const auto [centre, h] = fit.window;
  const double reach = kernel.isCompact()    ? kernel.edge
                       : kernel.isGaussian() ? std::sqrt(fit.nearestSquared + underflowSquared) * (1 + 1e-15)
                                             : infinity;
  Column weights(x.size(), 0);
  if (fit.degree < 0) return weights;
  forEachWeight(kernel, fit.window, fit.nearestSquared, x, rangeWithin(x, centre, reach * h),
                [&](std::size_t first, Values part) {
                  for (std::size_t i = 0; i < part.size(); ++i)
                    weights[first + i] = part[i] * fit.evaluate(polynomial, x[first + i]);
                });
  return weights;
}

}  // namespace kernreg
