#pragma once

#include "estimators/adaptive/model.hpp"

// Less weight for rows that lie far from a first fit.
namespace kernreg::adaptive {

struct Reweighting {
  Column robustness;  // What each row's weight is multiplied by; empty to leave the fit as it is.
  // The weights depend on y, so the weighted residuals understate the curve's variance by this factor,
  double intervalFactor = 1;
  // and that of a new row by this.
  double rowFactor = 1;
};

// Cleveland's bisquare weights.
Reweighting rejectOutliers(const Observations& data, const noise::WeightModel& weightModel,
                           const Model& model);

// Huber's weights, as far as both tails of the noise are heavy. The curve still estimates the mean, only with
// less variance. Skewed noise and one-sided outliers are left alone, since downweighting them would move the
// mean.
Reweighting downweightTails(const Observations& data, const noise::WeightModel& weightModel,
                            const Model& model);

}  // namespace kernreg::adaptive
