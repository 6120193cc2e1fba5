#pragma once

#include "estimators/adaptive/blend.hpp"
#include "estimators/adaptive/candidates.hpp"
#include "estimators/adaptive/noise.hpp"

// The adaptive estimator: a blend of ridged local quintics over spans, whose shares vary along x.
//
//   1. runs.hpp        merge the rows into runs, each as precise as weight_law.hpp finds its rows
//   2. candidates.hpp  fit a ladder of spans, along x and, if x has long tails, along its logarithm
//   3. dependence.hpp  tell serially correlated noise from curve
//   4. noise.hpp       estimate the noise variance along x
//   5. blend.hpp       share the curve among the candidates
//   6. outliers.hpp    if the noise has heavy tails or `robust` asks, reweight the rows and start again
//
// A Model holds what those stages learn. blended_curve.hpp and band.hpp evaluate it without the rows.
namespace kernreg::adaptive {

struct ModelOptions {
  int robustPasses = 0;          // Bisquare reweightings.
  bool allowCorrelation = true;  // Whether slow movement may be taken for serially correlated noise.
  bool mayTemper = true;         // Whether heavy tails may be given less weight unasked.
  double fineness = 1;           // Multiplies the first number of runs, for callers that fit many models.

  bool operator==(const ModelOptions&) const = default;
};

struct Model {
  WeightLaw law;
  Design design;
  Noise noise;
  Blend blend;
  Column weights;  // The entries' weights after stage 6; empty if it changed none.
};

// At least one entry must have a positive weight.
Model fitModel(const Observations& data, const ModelOptions& options);

}  // namespace kernreg::adaptive
