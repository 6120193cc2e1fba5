// Each row's weight in the estimate at one location.

#include "estimators/convolution/priestley_chao.hpp"
#include "estimators/local_polynomial/local_polynomial.hpp"
#include "smoother/smoother.hpp"

namespace kernreg {
namespace {

// By point, per unit of weight. All are NaN where there is no estimate.
Column localPolynomialWeights(const Tree& tree, const SmoothOptions& options, Window window, Values x) {
  const LocalFit fit = fitAt(tree, localModel(options), window);
  if (options.derivative > fit.degree) return {x.size(), notANumber};
  return unitWeights(fit, options.kernel, fit.equivalentKernel(options.derivative), x);
}

Column priestleyChaoWeights(const Spacings& spacings, const SmoothOptions& options, Window window) {
  Column weights = localPolynomialWeights(spacings.tree, correctedPriestleyChao(options), window, spacings.x);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (!options.correctBoundary)
      weights[i] = options.kernel((spacings.x[i] - window.centre) / window.h) * (spacings.unit / window.h);
    weights[i] *= spacings.weight(i);
  }
  return weights;
}

// Tied rows share their merged point's weight.
Column perUnitOfWeight(const SortedSample& sample, Values merged) {
  const Buffer<Mass> masses = sample.masses();
  Column weights(sample.points());
  std::size_t next = 0;
  for (std::size_t point = 0; point < weights.size(); ++point) {
    weights[point] = masses[point].weight() > 0 ? merged[next++] / masses[point].weight() : 0;
  }
  return weights;
}

}  // namespace

Column Smoother::textbookInfluence(double x0, const SmoothOptions& options) {
  const Column bandwidth = bandwidths(options, {&x0, 1});
  const Window window = Windows{{&x0, 1}, bandwidth}[0];

  Column robustness;
  Column byPoint;
  if (options.estimator == Estimator::priestleyChao) {
    byPoint = perUnitOfWeight(sample_, priestleyChaoWeights(spacings(options), options, window));
  } else if (options.estimator == Estimator::gasserMuller) {
    byPoint = perUnitOfWeight(sample_, gasserMuller().weights(options, window));
  } else if (robustness = robustnessWeights(sample_, tree(), options); robustness.empty()) {
    byPoint = localPolynomialWeights(tree(), options, window, sample_.x);
  } else {
    const Tree kept(sample_.x, sample_.masses(robustness));
    byPoint = localPolynomialWeights(kept, options, {x0, bandwidths(options, {&x0, 1}, &kept)[0]}, sample_.x);
  }

  Column byRow(sample_.rows);
  for (std::size_t point = 0; point < sample_.points(); ++point) {
    for (std::size_t row = sample_.firstRow[point]; row < sample_.firstRow[point + 1]; ++row) {
      const double own = sample_.weight(row) * (robustness.empty() ? 1 : robustness[row]);
      byRow[row] = own > 0 ? byPoint[point] * own : 0;
    }
  }
  return byRow;
}

Column Smoother::influence(double x0, const SmoothOptions& options) {
  const Column byRow = options.estimator == Estimator::adaptive
                           ? adaptive_.influence(options, x0)
                           : textbookInfluence(x0, withBandwidth(options));
  const double perUnit = integerPower(options.xUnit, options.derivative);
  Column weights(sample_.inputRows, notANumber);
  for (std::size_t row = 0; row < sample_.rows; ++row) weights[sample_.inputRow[row]] = byRow[row] * perUnit;
  return weights;
}

}  // namespace kernreg
