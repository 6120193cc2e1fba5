#include "multivariate/fit/interval.hpp"

#include <algorithm>
#include <vector>

namespace kernreg::multivariate {
namespace {

// The `CellNoise` of two rows of a neighbourhood.
struct Within {
  Double2 share = splat(1);
  Double2 meanVariance{};
  Double2 df{};
  Double2 rowVariance = splat(notANumber);
};

Within withinRows(const Neighbourhood& rows, std::size_t first) {
  const Sample& sample = rows.sample();
  if (!sample.noise.empty()) {
    const CellNoise& a = sample.noise[rows.source(first)];
    const CellNoise& b = sample.noise[rows.source(first + 1)];
    return {
        {a.share, b.share}, {a.meanVariance, b.meanVariance}, {a.df, b.df}, {a.rowVariance, b.rowVariance}};
  }
  if (!sample.frequency) return {};
  // A row that counts as several is a cell of copies.
  const Double2 own = load2(rows.ownWeights() + first);
  const Double2 copies = own > 0 ? own : splat(1);
  return {.share = 1 / copies, .df = copies - 1};
}

}  // namespace

// A cell's residual is one more degree of freedom beside those within it.
Uncertainty uncertaintyOf(LocalFit& fit, FunctionRef<double()> pooledNoise) {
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
      const Within within = withinRows(fit.rows(), block.first + i);
      const Double2 perDf = 1 / (within.df + 1);
      const Double2 weight = load2(block.weights + i);
      const Double2 leverage = weight * equations.inverseForm(terms) * perDf;
      const Double2 smootherSquared = square(weight * load2(&influence[i]));
      const Double2 leftOutSquared = square((load2(block.y + i) - load2(&fitted[i])) / (1 - leverage));

      const Int64x2 informative = leverage < maxLeverage;
      const Double2 pooled = splat(informative[0] && informative[1] ? 0 : pooledNoise());
      const Double2 ofMean = (within.df * within.meanVariance + leftOutSquared) * perDf;
      variance += smootherSquared * (informative ? ofMean : pooled * within.share);
      squares += smootherSquared * within.share;
      fourths += informative ? square(smootherSquared * within.share) * perDf : Double2{};

      const Double2 between = leftOutSquared * (1 - leverage);
      const Double2 ofRow = within.rowVariance >= 0 ? between + (1 - within.share) * within.rowVariance
                                                    : between * perDf / within.share;
      noise += weight * (informative ? ofRow : pooled);
      noiseWeight += weight;
      noiseWeightSquares += square(weight) * within.share;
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
