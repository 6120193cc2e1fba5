#pragma once

#include <optional>
#include <span>
#include <vector>

#include "noise/sum_of_squares.hpp"
#include "numerics/buffer.hpp"

// Which of the movement in the data is noise? What one fit explains beyond the next smoother one is the
// data's power at one scale, so a sequence of ever rougher fits gives a coarse spectrum. The noise is AR(1)
// along the distinct x, and the rows at one x may share part of it. The curve may add any power at scales
// down to some finest one. Every such reading is weighted by its restricted likelihood, and none is chosen.
namespace kernreg::noise {

// What a fit leaves of the means at the distinct x, each residual e scaled by its precision.
struct FitResiduals {
  double squares = 0;      // Σ eᵢ²
  double differences = 0;  // Σ (eᵢ − eᵢ₋₁)²
  double df = 0;
  // Whether it is a line, with which a sequence of fits begins.
  bool isFirst = false;
  double penalty = 0;  // Before the data are seen.
};

struct DependenceProblem {
  std::span<const FitResiduals> fits;
  SumOfSquares ties;       // Of the rows about the means at their x.
  double distinct = 0;     // The number of distinct x.
  double minVariance = 0;  // Below which noise is only rounding.
  double unevenness = 0;   // Of the steps in x: 0 on a grid, about 1 at random.
  bool mayBeCorrelated = true;
  std::optional<double> knownCorrelation = {};
};

// Averages over the readings. Variances are on the scale of the residuals given.
struct Dependence {
  Column fitWeights;       // The probability that each fit's residuals are the noise.
  double variance = 0;     // Of a residual.
  double inflation = 1;    // The variance of a long average, over that from independent residuals.
  double correlation = 0;  // Between neighbouring distinct x.
  double withinShare = 1;  // The share of `variance` that the scatter of tied rows accounts for.
  double df = 0;           // How many residuals' worth `variance` × `inflation` rests on.
};

Dependence estimateDependence(const DependenceProblem& problem);

}  // namespace kernreg::noise
