#include "kernreg/inference/variances.hpp"

#include <cmath>

#include "kernreg/estimators/spacings.hpp"
#include "kernreg/inference/standard_error.hpp"
#include "kernreg/kernels/constants.hpp"

namespace kernreg {
namespace {

constexpr std::size_t mostPointsForOwnTree = 1 << 16;
// With fewer runs than this within a standard deviation of the kernel, the noise is the same all through it.
constexpr std::size_t fewestRuns = 3;

}  // namespace

Variances::Variances(const Tree& fitted, const adaptive::Observations& data, const Pilot& pilot,
                     Response response, const SmoothOptions& options)
    : fitted_(fitted),
      pilot_(pilot),
      resamples_(options.interval && options.interval->method == IntervalOptions::Method::bootstrap),
      dispersion_(options.family == Family::gaussian ? 0 : pilot.dispersion(options.family, response)) {
  if (fitted.size() > mostPointsForOwnTree && fitted.holdsRows() && !goesBySpacings(options)) {
    const adaptive::Runs& runs = pilot.runs();
    runX_ = runs.x.copy();
    Buffer<Pair> masses(runX_.size());
    for (int run = 0; run < runs.size(); ++run) {
      runX_[run] /= runs.scale;
      masses[run] = runs.weight[run] * Pair{1, perWeightAt(runX_[run])};
    }
    runs_ = Tree(runX_, std::move(masses));
    return;
  }

  std::size_t site = 0;
  own_ = fitted.scaled([&](std::size_t point) {
    const double x = fitted.x()[point];
    if (!fitted.holdsRows()) return perWeightAt(x);
    while (data.x[site] < x) ++site;
    double weight = 0;
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) weight += data.weight(i);
    return perWeightAt(x) * fitted.masses()[point][0] / weight;
  });
}

double Variances::perWeightAt(double x) const {
  const double variance = resamples_ ? pilot_.ownVariance(x) : pilot_.variance(x);
  return dispersion_ > 0 ? variance * dispersion_ / pilot_.variance(x) : variance;
}

// The runs' factors, averaged by the squares of their weights in the estimate.
double Variances::meanFactor(const LocalFit& fit, int derivative, const Summer& squares,
                             double spread) const {
  const auto [centre, h] = fit.window;
  if (derivative > fit.degree || squares.pointsWithin(centre, spread * h).size() < fewestRuns) {
    return perWeightAt(centre);
  }
  const Pair sums = quadraticForm(kernelInBasis(fit, derivative), fit.degree,
                                  squares.sumsAt(fit.window, fit.basis, fit.nearestSquared));
  return sums[0] > 0 && sums[1] > 0 ? sums[1] / sums[0] : perWeightAt(centre);
}

void Variances::forEachFit(const Tree& masses, const LocalModel& model, const Windows& windows,
                           int derivative,
                           FunctionRef<void(std::size_t, const LocalFit&, double)> visit) const {
  if (own_) {
    forEachFitAndError(masses, *own_, model, windows, derivative, visit);
    return;
  }
  const Summer squares(runs_, {model.kernel.squared(), 2 * model.degree, 1e-6});
  const double spread = kernelSpread(model.kernel);
  forEachFitAndError(masses, fitted_, model, windows, derivative,
                     [&](std::size_t i, const LocalFit& fit, double error) {
                       visit(i, fit, error * std::sqrt(meanFactor(fit, derivative, squares, spread)));
                     });
}

}  // namespace kernreg
