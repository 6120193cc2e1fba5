#include "inference/variances.hpp"

#include <cmath>

#include "estimators/convolution/spacings.hpp"
#include "inference/standard_error.hpp"
#include "kernels/constants.hpp"

namespace kernreg {
namespace {

constexpr std::size_t maxPointsForOwnTree = 1 << 16;
// The noise changes slowly along x, so a few groups of runs describe it.
constexpr int maxGroups = 128;
// With fewer than this within a standard deviation of the kernel, the noise is the same all through it.
constexpr std::size_t minGroups = 3;

}  // namespace

Variances::Variances(const Tree& fitted, const Observations& data, const Pilot& pilot, Response response,
                     const SmoothOptions& options)
    : fitted_(fitted),
      pilot_(pilot),
      resamples_(options.interval && options.interval->method == IntervalOptions::Method::bootstrap),
      dispersion_(options.family == Family::gaussian ? 0 : pilot.dispersion(options.family, response)) {
  if (fitted.size() > maxPointsForOwnTree && fitted.holdsRows() && !goesBySpacings(options)) {
    mergeRuns();
    return;
  }

  std::size_t site = 0;
  own_ = fitted.scaled([&](std::size_t point) {
    const double x = fitted.x()[point];
    if (!fitted.holdsRows()) return perWeightAt(x);
    while (data.x[site] < x) ++site;
    double weight = 0;
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) weight += data.weight(i);
    return perWeightAt(x) * fitted.masses()[point].weight() / weight;
  });
}

void Variances::mergeRuns() {
  const adaptive::Runs& runs = pilot_.runs();
  const int perGroup = runs.size() / maxGroups + 1;
  groupX_ = Column((runs.size() + perGroup - 1) / perGroup);
  Buffer<Mass> masses(groupX_.size(), Mass{});
  for (int run = 0; run < runs.size(); ++run) {
    const int group = run / perGroup;
    const double x = runs.x[run] / runs.scale;
    masses[group] += Mass::ofRow(runs.weight[run], perWeightAt(x));
    groupX_[group] =
        run % perGroup == 0 ? x : mix(groupX_[group], x, runs.weight[run] / masses[group].weight());
  }
  groups_ = Tree(groupX_, std::move(masses));
}

double Variances::perWeightAt(double x) const {
  const double variance = resamples_ ? pilot_.ownVariance(x) : pilot_.variance(x);
  return dispersion_ > 0 ? variance * dispersion_ / pilot_.variance(x) : variance;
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

void Variances::forEachFit(const Tree& masses, const LocalModel& model, const Windows& windows,
                           int derivative,
                           FunctionRef<void(std::size_t, const LocalFit&, double)> visit) const {
  if (own_) {
    forEachFitAndError(masses, *own_, model, windows, derivative, visit);
    return;
  }
  const KernelSums squares(groups_, {model.kernel.squared(), 2 * model.degree, 1e-4});
  const double spread = kernelSpread(model.kernel);
  forEachFitAndError(masses, fitted_, model, windows, derivative,
                     [&](std::size_t i, const LocalFit& fit, double error) {
                       visit(i, fit, error * std::sqrt(meanFactor(fit, derivative, squares, spread)));
                     });
}

}  // namespace kernreg
