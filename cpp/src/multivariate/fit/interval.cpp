#include "multivariate/fit/interval.hpp"

#include <algorithm>
#include <vector>

namespace kernreg::multivariate {
namespace {

constexpr double maxLeverage = 0.8;

}  // namespace

Uncertainty uncertaintyOf(LocalFit& fit, bool frequencyWeights, FunctionRef<double()> pooledNoise) {
  NormalEquations& equations = fit.equations();
  std::vector<Double2> terms(equations.terms());
  Double2 variance{};
  Double2 squares{};
  Double2 fourths{};
  Double2 noise{};
  Double2 noiseWeight{};
  Double2 noiseWeightSquares{};

  fit.forEachBlock([&](const Block& block) {
    BlockColumn fitted;
    BlockColumn influence;
    block.evaluate(equations.coefficients(), fitted);
    block.evaluate(equations.influence(), influence);
    for (std::size_t i = 0; i < block.size; i += 2) {
      for (std::size_t term = 0; term < terms.size(); ++term) terms[term] = load2(block.terms[term] + i);
      // With frequencies, each copy of a row is a row of its own.
      const Double2 own = load2(fit.rows().ownWeights() + block.first + i);
      const Double2 copies = frequencyWeights ? (own > 0 ? own : splat(1)) : splat(1);
      const Double2 weight = load2(block.weights + i) / copies;
      const Double2 leverage = weight * equations.inverseForm(terms);
      const Double2 smootherSquared = square(weight * load2(&influence[i]));
      const Double2 leftOutSquared = square((load2(block.y + i) - load2(&fitted[i])) / (1 - leverage));

      const Int64x2 informative = leverage < maxLeverage;
      const Double2 pooled = splat(informative[0] && informative[1] ? 0 : pooledNoise());
      variance += copies * smootherSquared * (informative ? leftOutSquared : pooled);
      squares += copies * smootherSquared;
      fourths += informative ? copies * square(smootherSquared) : Double2{};
      noise += copies * weight * (informative ? leftOutSquared * (1 - leverage) : pooled);
      noiseWeight += copies * weight;
      noiseWeightSquares += copies * square(weight);
    }
  });
  return {
      .variance = laneSum(variance),
      .df = square(laneSum(squares)) / laneSum(fourths),
      .noise = laneSum(noise) / laneSum(noiseWeight),
      .noiseDf = square(laneSum(noiseWeight)) / laneSum(noiseWeightSquares),
      .rows = 1 / laneSum(squares),
  };
}

}  // namespace kernreg::multivariate
