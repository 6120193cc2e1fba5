#include "inference/standard_error.hpp"

#include <cmath>

#include "sums/recentred_fit.hpp"
#include "sums/sweep.hpp"

// An estimate is Σ K(u) g(v) wy, so its variance is a quadratic form in g and the local sums of K².
namespace kernreg {
namespace {

// The quick sums' tolerance, and the share of a variance that their error may be before it is summed again.
constexpr double quickTolerance = 1e-9;
constexpr double acceptedError = 1e-4;
// So few points may make a fit ill conditioned, and then only their own weights are accurate.
constexpr std::size_t fewPoints = 32;
constexpr std::size_t windowsAtOnce = 512;

// NaN if the sums are not accurate enough for this fit.
double fromQuickSums(const LocalFit& fit, const Coefficients& g, const LocalSums& quick) {
  LocalSums sums(fit.window, fit.basis, quick.powers);
  addShiftedMoments({quick.sums.data(), sums.used().size()}, quick.basis, fit.basis, sums.used());
  const double form = quadraticForm(g, fit.degree, sums).weight();
  double size = 0;
  for (int k = 0; k <= fit.degree; ++k) size += std::abs(g[k]);
  const bool accurate = acceptedError * form > quickTolerance * quick.absoluteWeight * square(size);
  return accurate ? form * exponential(fit.nearestSquared - quick.nearestSquared) : notANumber;
}

double fromExactSums(const LocalFit& fit, const Coefficients& g, const Kernel& kernel,
                     const KernelSums& squares) {
  const Tree& tree = squares.tree();
  if (tree.size() == 0) return 0;
  const Range range = pointsThatMatter(squares, fit.window, fit.degree, tree.nearest(fit.window.centre));
  if (!tree.holdsRows() || range.size() > fewPoints) {
    return std::max(
        0.0,
        quadraticForm(g, fit.degree, squares.sumsAt(fit.window, fit.basis, fit.nearestSquared)).weight());
  }
  const Column weights = unitWeights(fit, kernel, g, tree.x().subspan(range.begin, range.size()));
  double variance = 0;
  for (std::size_t i = 0; i < weights.size(); ++i)
    variance += square(weights[i]) * tree.masses()[range.begin + i].weight();
  return variance;
}

}  // namespace

Coefficients kernelInBasis(const LocalFit& fit, int derivative) {
  Coefficients g = fit.equivalentKernel(derivative);
  for (double& coefficient : g) coefficient *= integerPower(fit.basis.halfWidth, derivative);
  return g;
}

Mass quadraticForm(const Coefficients& g, int degree, const LocalSums& sums) {
  Mass form{};
  for (int j = 0; j <= degree; ++j) {
    for (int k = 0; k <= degree; ++k) form += g[j] * g[k] * sums.sums[j + k];
  }
  return form;
}

void forEachFitAndError(const Tree& tree, const Tree& variances, const LocalSmoother& smoother,
                        const Windows& windows, FitAndErrorVisitor visit) {
  const LocalModel model = smoother.model();
  const int derivative = smoother.derivative;
  SumSpec spec{model.kernel.squared(), 2 * model.degree};
  const KernelSums exact(variances, spec);
  spec.tolerance = quickTolerance;
  const KernelSums quick(variances, spec);

  Buffer<LocalFit> fits(std::min(windowsAtOnce, windows.size()));
  for (std::size_t first = 0; first < windows.size(); first += windowsAtOnce) {
    const std::size_t count = std::min(windowsAtOnce, windows.size() - first);
    const Windows some{windows.centres.subspan(first, count),
                       windows.sameWidth() ? windows.bandwidths : windows.bandwidths.subspan(first, count)};
    smoother.forEachFit(tree, some, [&](std::size_t i, const LocalFit& fit) { fits[i] = fit; });
    forEachSums(quick, some, [&](std::size_t i, Range, const LocalSums& sums) {
      const LocalFit& fit = fits[i];
      double variance = notANumber;
      if (derivative <= fit.degree) {
        const Coefficients g = kernelInBasis(fit, derivative);
        variance = fromQuickSums(fit, g, sums);
        if (!(variance < infinity)) variance = fromExactSums(fit, g, model.kernel, exact);
      }
      visit(first + i, fit, std::sqrt(variance) / integerPower(fit.basis.halfWidth, derivative));
    });
  }
}

}  // namespace kernreg
