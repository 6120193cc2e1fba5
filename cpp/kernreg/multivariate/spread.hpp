#pragma once

#include "kernreg/multivariate/sample.hpp"

namespace kernreg::multivariate {

// The lesser of the standard deviation and the interquartile range over 1.349, so that outliers do not
// widen it. The standard deviation if most values are tied.
double robustSpread(Values values);

// The standard deviation without the lowest and highest tenth, by which R's loess divides each predictor.
// The plain one if that leaves nothing. `counts`, unless empty, says how many rows each value stands for.
double trimmedSpread(Values values, Values counts);

// The mean distance between neighbouring distinct values, or 1 if there is only one.
double levelSpacing(Values values);

// The middle value, or with `commonest` the most frequent.
double centralValue(Values values, bool commonest);

}  // namespace kernreg::multivariate
