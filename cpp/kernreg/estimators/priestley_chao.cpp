#include "kernreg/estimators/priestley_chao.hpp"

#include "kernreg/estimators/local_polynomial.hpp"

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
  LocalModel model = localModel(options, targets.kind);
  model.degree = 0;
  Estimate estimate;
  estimate.y = Column(targets.x.size());
  forEachFit(spacings.tree, model, {targets.x, bandwidths}, [&](std::size_t i, const LocalFit& fit) {
    estimate.y[i] = fit.totalWeight() / fit.window.h * response.restore(fit.mean());
  });
  estimate.bandwidths = std::move(bandwidths);
  return estimate;
}

}  // namespace kernreg
