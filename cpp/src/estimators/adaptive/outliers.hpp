#pragma once

#include "estimators/adaptive/model.hpp"

// Stage 6: new weights for rows that lie far from a first fit.
namespace kernreg::adaptive {

struct Reweighting {
  Column weights;  // For every entry; empty to leave the fit as it is.
  // The weights depend on y, so the weighted residuals understate the curve's variance by this factor,
  double intervalFactor = 1;
  // and that of a new row by this.
  double rowFactor = 1;
};

// Cleveland's bisquare weights.
Reweighting rejectOutliers(const Observations& data, const Model& model);

// Huber's weights, if both tails of the noise are heavy. The curve still estimates the mean, only with less
// variance. Skewed noise and one-sided outliers are left alone, since tempering them would move the mean.
Reweighting temperTails(const Observations& data, const Model& model);

}  // namespace kernreg::adaptive
