#pragma once

namespace kernreg {

// The c for which estimate ± c × standard error covers with probability `level`, by the tube formula
// 1 − level = (κ/π)(1 + c²/ν)^(−ν/2) + P(|t_ν| > c) (Sun and Loader 1994).
//
// κ, the `length`, is that of the path which the estimate's normalised weights trace as x moves. At 0 the
// interval is pointwise, and c is Student's quantile.
double criticalValue(double level, double df, double length = 0);

// What multiplies a variance that rests on `ownDf`, in a band whose critical value is for `bandDf`.
double studentWidening(double level, double ownDf, double bandDf);

// A step along that path, from the cosine between the weights at its two ends.
double stepAlongTube(double cosine);

// Fails unless a fit to so many rows leaves some degrees of freedom for an interval.
void requireResiduals(double residualDf, double rows);

}  // namespace kernreg
