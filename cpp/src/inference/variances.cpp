#include "inference/variances.hpp"

#include <cmath>

#include "kernels/constants.hpp"

namespace kernreg {
namespace {

constexpr std::size_t maxPointsForOwnTree = 1 << 16;
// The noise changes slowly along x, so a few groups of bins describe it.
constexpr int maxGroups = 128;
// With fewer than this within a standard deviation of the kernel, the noise is the same all through it.
constexpr std::size_t minGroups = 3;

}  // namespace

Variances::Variances(const Spec& spec, const Observations& data, const Pilot& pilot, Response response)
    : spec_(spec), pilot_(pilot), response_(response) {
  const Tree& fitted = *spec.fitted;
  if (fitted.size() > maxPointsForOwnTree && fitted.holdsRows() && !spec.weighsBySpacing) {
    poolFactors();
    return;
  }
  std::size_t dataPoint = 0;
  own_ = fitted.scaled([&](std::size_t point) {
    const double x = fitted.x()[point];
    if (!fitted.holdsRows()) return perWeightAt(x);
    while (data.x[dataPoint] < x) ++dataPoint;
    double weight = 0;
    for (std::size_t i = data.first(dataPoint); i < data.first(dataPoint + 1); ++i) weight += data.weight(i);
    return perWeightAt(x) * fitted.masses()[point].weight() / weight;
  });
}

void Variances::poolFactors() {
  PooledPoints bins = pilot_.bins();
  for (std::size_t bin = 0; bin < bins.x.size(); ++bin)
    bins.masses[bin] = Mass::ofRow(bins.masses[bin].weight(), perWeightAt(bins.x[bin]));
  PooledPoints groups = pool(bins.x, std::move(bins.masses), {.maxPoints = bins.x.size() / maxGroups + 1});
  groupX_ = std::move(groups.x);
  groups_ = Tree(groupX_, std::move(groups.masses), spec_.fitted->circle());
}

double Variances::perWeightAt(double x) const {
  const bool resamples = spec_.method == IntervalOptions::Method::bootstrap;
  const double variance = resamples ? pilot_.ownVariance(x) : pilot_.variance(x);
  if (spec_.family == Family::gaussian) return variance;
  return pilot_.dispersion(spec_.family, response_, x) * (variance / pilot_.variance(x));
}

// The groups' factors, averaged by the squares of their weights in the estimate.
double Variances::meanFactor(const LocalFit& fit, int derivative, const KernelSums& squares,
                             double spread) const {
  const auto [centre, h] = fit.window;
  if (derivative > fit.degree || squares.pointsWithin(centre, spread * h).size() < minGroups) {
    return perWeightAt(centre);
  }
  const Mass sums = quadraticForm(kernelInBasis(fit, derivative), fit.degree,
                                  squares.sumsAt(fit.window, fit.basis, fit.nearestSquared));
  return sums.weight() > 0 && sums.weightedY() > 0 ? sums.meanY() : perWeightAt(centre);
}

void Variances::forEachFit(const Tree& masses, const LocalSmoother& smoother, const Windows& windows,
                           FitAndErrorVisitor visit) const {
  if (own_) return forEachFitAndError(masses, *own_, smoother, windows, visit);
  const KernelSums squares(groups_, {smoother.kernel.squared(), 2 * smoother.model().degree, 1e-4});
  const double spread = kernelSpread(smoother.kernel);
  forEachFitAndError(
      masses, *spec_.fitted, smoother, windows, [&](std::size_t i, const LocalFit& fit, double error) {
        visit(i, fit, error * std::sqrt(meanFactor(fit, smoother.derivative, squares, spread)));
      });
}

}  // namespace kernreg
