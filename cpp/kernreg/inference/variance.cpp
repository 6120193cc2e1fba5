#include "kernreg/inference/variance.hpp"

namespace kernreg {
namespace {

// So few points may make a fit ill conditioned, and then only their own weights are accurate.
constexpr std::size_t fewPoints = 32;

}  // namespace

FitVariance::FitVariance(const Tree& variances, const LocalModel& model)
    : kernel_(model.kernel),
      squares_(variances, {model.kernel.squared(), 2 * model.degree, model.tolerance, model.direct}) {}

double FitVariance::operator()(const LocalFit& fit, int derivative) const {
  const Tree& tree = squares_.tree();
  if (derivative > fit.degree) return notANumber;
  if (tree.size() == 0) return 0;
  const Coefficients g = fit.equivalentKernel(derivative);
  nearest_ = tree.nearest(fit.window.centre, nearest_);
  const Range range = pointsThatMatter(squares_, fit.window, fit.degree, nearest_);

  double variance = 0;
  if (tree.holdsRows() && range.size() <= fewPoints) {
    const Column weights = unitWeights(fit, kernel_, g, tree.x().subspan(range.begin, range.size()));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      variance += square(weights[i]) * tree.masses()[range.begin + i][0];
    }
    return variance;
  }

  const LocalSums sums = squares_.sumsAt(fit.window, fit.basis, fit.nearestSquared);
  for (int j = 0; j <= fit.degree; ++j) {
    for (int k = 0; k <= fit.degree; ++k) variance += g[j] * g[k] * sums.sums[j + k][0];
  }
  return std::max(variance, 0.0);
}

}  // namespace kernreg
