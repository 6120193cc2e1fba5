#pragma once

#include <vector>

#include "estimators/adaptive/candidates.hpp"
#include "estimators/adaptive/noise.hpp"
#include "numerics/function_ref.hpp"

// Each candidate gets a weight in the curve, which varies along x with its Mallows' Cp nearby.
namespace kernreg::adaptive {

// A candidate that has a weight somewhere.
struct Component {
  int axis = 0;
  int degree = 0;
  Column bandwidths;  // At each bin, along its axis.
  Column weights;     // At evenly spaced ranks.
  std::size_t candidate = 0;
  bool wraps = false;  // Whether rank 1 is rank 0 again.

  // At any rank from 0 to 1, the components' weights sum to 1.
  double weightAt(double rank) const;
};

struct ModelAverage {
  std::vector<Component> components;
  Column fit;         // At each bin.
  Column bandwidths;  // At each bin, in x: the components' geometric mean.
  double df = 0;
};

// `designEffect` multiplies the noise's variance.
ModelAverage averageCandidates(const Design& design, const Candidates& candidates, const Noise& noise,
                               double designEffect = 1);

// Each bin's part of a candidate's score, on the scale of −2 log likelihood.
using BinScores = FunctionRef<Column(const Candidate&)>;

// The same by any criterion.
ModelAverage averageCandidates(const Design& design, const Candidates& candidates, BinScores criterion);

}  // namespace kernreg::adaptive
