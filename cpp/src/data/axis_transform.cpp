#include "data/axis_transform.hpp"

#include <cmath>

#include "numerics/moments.hpp"
#include "numerics/numbers.hpp"
#include "numerics/sort.hpp"

namespace kernreg {
namespace {

// The mean log likelihood of the values, if they are normal once transformed.
double logLikelihood(Values values, const AsinhTransform& transform) {
  double logJacobian = 0;
  for (const double x : values)
    logJacobian -= std::log(std::hypot(1, (x - transform.centre) / transform.width));
  return logJacobian / static_cast<double>(values.size()) - std::log(momentsOf(transform(values)).spread);
}

}  // namespace

double AsinhTransform::operator()(double x) const {
  return centre + width * std::asinh(std::clamp((x - centre) / width, -1e300, 1e300));
}

Column AsinhTransform::operator()(Values x) const {
  Column result(x.size());
  std::ranges::transform(x, result.begin(), *this);
  return result;
}

// A centre at either end suits one tail, and in the middle two.
AsinhTransform fitAsinhTransform(Values sorted) {
  AsinhTransform best;
  double maxLikelihood = -infinity;
  for (const double centre : {sorted.front(), sorted[sorted.size() / 2], sorted.back()}) {
    Column distances(sorted.size());
    std::ranges::transform(sorted, distances.begin(), [centre](double x) { return std::abs(x - centre); });
    for (const double probability : {0.06, 0.15, 0.4, 0.7}) {
      const AsinhTransform transform{centre, quantile(distances, probability)};
      if (const double likelihood = logLikelihood(sorted, transform); likelihood > maxLikelihood) {
        best = transform;
        maxLikelihood = likelihood;
      }
    }
  }
  return best;
}

}  // namespace kernreg
