#include "estimators/convolution/priestley_chao.hpp"

#include "estimators/local_polynomial/local_polynomial.hpp"

namespace kernreg {

SmoothOptions correctedPriestleyChao(SmoothOptions options) {
  // A higher-order kernel has no second moment, and so no line of its own.
  options.degree = options.kernel.order() == 2 ? 1 : 0;
  return options;
}

Estimate priestleyChao(const Spacings& spacings, Response response, const SmoothOptions& options,
                       Targets targets, Column bandwidths) {
  if (options.correctBoundary) {
    return localPolynomial(spacings.tree, response, correctedPriestleyChao(options), targets,
                           std::move(bandwidths));
  }

  // The weights do not sum to 1, so the sum is their total times the weighted mean.
  LocalModel model = localModel(options);
  model.degree = 0;
  const auto evaluate = [&](const Windows& windows) {
    WindowValues sums(windows.size());
    forEachFit(spacings.tree, model, windows, [&](std::size_t i, const LocalFit& fit) {
      sums.values[i] = fit.totalWeight() * (spacings.unit / fit.window.h) * response.restore(fit.mean());
    });
    return sums;
  };
  Estimate estimate;
  estimate.y = evaluateOrInterpolate(spacings.tree, model.spec(), {targets.x, bandwidths},
                                     farthestRow(options, targets.kind), evaluate)
                   .values;
  estimate.bandwidths = std::move(bandwidths);
  return estimate;
}

}  // namespace kernreg
