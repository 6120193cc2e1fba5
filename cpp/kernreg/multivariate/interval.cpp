#include "kernreg/multivariate/interval.hpp"

#include <algorithm>
#include <vector>

namespace kernreg::multivariate {
namespace {

constexpr double mostLeverage = 0.8;

}  // namespace

Uncertainty uncertaintyOf(LocalFit& fit, bool frequencyWeights, FunctionRef<double()> pooledNoise) {
  NormalEquations& equations = fit.equations();
  std::vector<Pair> terms(equations.terms());
  Pair variance{};
  Pair squares{};
  Pair fourths{};
  Pair noise{};
  Pair noiseWeight{};
  Pair noiseWeightSquares{};

  fit.forEachBlock([&](const Block& block) {
    BlockColumn fitted;
    BlockColumn influence;
    block.evaluate(equations.coefficients(), fitted);
    block.evaluate(equations.influence(), influence);
    for (std::size_t i = 0; i < block.size; i += 2) {
      for (std::size_t term = 0; term < terms.size(); ++term) terms[term] = loadPair(block.terms[term] + i);
      // With frequencies, each copy of a row is a row of its own.
      const Pair own = loadPair(fit.rows().ownWeights() + block.first + i);
      const Pair copies = frequencyWeights ? (own > 0 ? own : both(1)) : both(1);
      const Pair weight = loadPair(block.weights + i) / copies;
      const Pair leverage = weight * equations.inverseForm(terms);
      const Pair shareSquared = square(weight * loadPair(&influence[i]));
      const Pair leftOutSquared = square((loadPair(block.y + i) - loadPair(&fitted[i])) / (1 - leverage));

      const PairBits informative = leverage < mostLeverage;
      const Pair pooled = both(informative[0] && informative[1] ? 0 : pooledNoise());
      variance += copies * shareSquared * (informative ? leftOutSquared : pooled);
      squares += copies * shareSquared;
      fourths += informative ? copies * square(shareSquared) : Pair{};
      noise += copies * weight * (informative ? leftOutSquared * (1 - leverage) : pooled);
      noiseWeight += copies * weight;
      noiseWeightSquares += copies * square(weight);
    }
  });
  return {
      .variance = laneSum(variance),
      .freedom = square(laneSum(squares)) / laneSum(fourths),
      .noise = laneSum(noise) / laneSum(noiseWeight),
      .noiseFreedom = square(laneSum(noiseWeight)) / laneSum(noiseWeightSquares),
      .rows = 1 / laneSum(squares),
  };
}

}  // namespace kernreg::multivariate
