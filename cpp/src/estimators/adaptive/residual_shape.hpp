#pragma once

#include "data/observations.hpp"
#include "estimators/adaptive/model.hpp"
#include "noise/shape.hpp"

namespace kernreg::adaptive {

// The shape of the noise, from the residuals of the rows that the model was fitted to.
noise::Shape residualShape(const Observations& rows, const Model& model);

}  // namespace kernreg::adaptive
