#pragma once

#include "numerics/moments.hpp"

// The middle and the spread of a column. `counts`, unless empty, says how many rows each value stands for.
namespace kernreg::multivariate {

double interquartileRange(Values values, Values counts = {});

// The lesser of the standard deviation and the interquartile range over 1.349, so that outliers do not
// widen it. The standard deviation if most values are tied.
double robustSpread(Values values, Values counts = {});

// The standard deviation without the lowest and highest tenth, by which R's loess divides each predictor.
// The plain one if that leaves nothing.
double trimmedSpread(Values values, Values counts);

// The mean distance between neighbouring distinct values, or 1 if there is only one.
double levelSpacing(Values values);

// The middle one of the values, or with `commonest` the most frequent.
double centralValue(Values values, Values counts, bool commonest);

// The median of a few evenly spaced values: near the middle, and found at once. It depends on their order,
// so it serves only as an origin for sums.
double typicalValue(Values values);

}  // namespace kernreg::multivariate
