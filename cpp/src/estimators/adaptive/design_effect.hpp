#pragma once

#include "estimators/adaptive/model.hpp"

namespace kernreg::adaptive {

// Weights the candidates again, for a model that has clusters. Noise that a cluster shares may look like
// curve, or may only shift it. So the variance in Cp is multiplied by the design effect whose curve best
// predicts each cluster from the others.
void averageForClusters(Model& model, const Candidates& candidates);

}  // namespace kernreg::adaptive
