#pragma once

#include "data/family.hpp"
#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {

// Takes a least-squares fit to y as given, and maximises the weighted likelihood of the same rows over
// polynomials on the link's scale. The degree drops until there is a maximum, which perfect separation
// denies, and until the mean is at most `maxMean`.
//
// Returns the mean at the location, and leaves its slopes, on the scale of y, as the fit's coefficients.
double maximiseLikelihood(LocalFit& fit, Family family, double maxMean);

}  // namespace kernreg::multivariate
