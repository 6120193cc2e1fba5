#include "local/local_smoother.hpp"

#include <cmath>

#include "local/overshoot_guard.hpp"
#include "numerics/error.hpp"

namespace kernreg {

LocalModel LocalSmoother::model() const {
  // A higher-order kernel has no second moment, so any polynomial but a constant is all but singular.
  const bool constant = guarded && kernel.order() > 2 && derivative == 0;
  return {kernel, constant ? 0 : degree, tolerance, direct};
}

LocalSmoother LocalSmoother::ofCurve() const {
  LocalSmoother smoother = *this;
  smoother.derivative = 0;
  return smoother;
}

void LocalSmoother::forEachFit(const Tree& tree, const Windows& windows, FitVisitor visit) const {
  if (guarded) return forEachGuardedFit(tree, model(), derivative, windows, visit);
  kernreg::forEachFit(tree, model(), windows, visit);
}

LocalFit LocalSmoother::fitAt(const Tree& tree, Window window) const {
  LocalFit result;
  forEachFit(tree, {{&window.centre, 1}, {&window.h, 1}},
             [&](std::size_t, const LocalFit& fit) { result = fit; });
  return result;
}

WindowValues LocalSmoother::evaluate(const Tree& tree, const Windows& windows, Targets::Kind kind,
                                     Evaluator evaluate) const {
  const double maxGap = kind == Targets::Kind::grid && !guarded ? 2 : infinity;
  return evaluateOrInterpolate(tree, model().spec(), windows, maxGap, evaluate);
}

WindowValues LocalSmoother::estimates(const Tree& tree, const Windows& windows, Targets::Kind kind,
                                      int order) const {
  return evaluate(tree, windows, kind, [&](const Windows& some) {
    WindowValues fits(some.size());
    forEachFit(tree, some, [&](std::size_t i, const LocalFit& fit) {
      fits.set(i, fit.estimate(order), fit.degree);
      fits.unresolved[i] = !fit.resolved;
    });
    return fits;
  });
}

Column LocalSmoother::unitWeights(const Tree& tree, Window window, Values x) const {
  const LocalFit fit = fitAt(tree, window);
  if (derivative > fit.degree) return {x.size(), notANumber};
  return weightsWithCopies(fit, kernel, fit.equivalentKernel(derivative), x, tree.circle());
}

Column weightsWithCopies(const LocalFit& fit, const Kernel& kernel, const Coefficients& g, Values x,
                         const std::optional<Circle>& circle) {
  if (!circle) return unitWeights(fit, kernel, g, x);
  Column weights = unitWeights(fit, kernel, g, circle->unrolled(x));
  for (std::size_t i = weights.size(); i-- > x.size();) weights[i - x.size()] += weights[i];
  weights.truncate(x.size());
  return weights;
}

double LocalSmoother::fitWithoutPoint(const Tree& tree, Window window) const {
  if (!tree.holdsRows()) return notANumber;
  const std::size_t own = tree.nearest(window.centre);
  const KernelSums kernelSums(tree, model().spec());
  Range range = kernelSums.pointsIn(window);
  if (kernel.isGaussian()) {
    // However far off the other points are, the nearest of them then carry the fit.
    const Values x = tree.x();
    const std::size_t others = model().degree + 1;
    const double before = own >= others ? x[own] - x[own - others] : infinity;
    const double after = own + others < x.size() ? x[own + others] - x[own] : infinity;
    const double radius = std::sqrt(square(std::min(before, after) / window.h) + square(kernelSums.reach()));
    range = kernelSums.pointsWithin(window.centre, radius * window.h * (1 + 1e-15));
  }
  Buffer<Mass> masses(tree.masses().subspan(range.begin, range.size()));
  if (own >= range.begin && own < range.end) masses[own - range.begin] = Mass{};
  LocalSmoother rowByRow = *this;
  rowByRow.direct = true;
  return rowByRow.fitAt(Tree(tree.x().subspan(range.begin, range.size()), std::move(masses)), window)
      .estimate();
}

Estimate estimateOf(WindowValues fits, int degree) {
  std::size_t lowered = 0;
  for (const std::int8_t fitted : fits.degrees) lowered += fitted >= 0 && fitted < degree ? 1 : 0;
  Estimate estimate;
  if (lowered > 0) {
    estimate.warnings.push_back(
        message({"At ", lowered, " of ", fits.values.size(), " locations the rows could not support degree ",
                 degree, ", so a lower degree was fitted."}));
  }
  estimate.y = std::move(fits.values);
  return estimate;
}

}  // namespace kernreg
