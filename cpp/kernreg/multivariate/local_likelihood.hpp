#pragma once

#include "kernreg/estimators/family.hpp"
#include "kernreg/multivariate/local_fit.hpp"

namespace kernreg::multivariate {

// Takes a least-squares fit to y as given, and maximises the weighted likelihood of the same rows over
// polynomials on the link's scale. Where no maximum exists, as under perfect separation, the degree drops
// until one does. Returns the mean at the location. The equations are left holding the terms that were kept
// and their coefficients on the scale of y, up to degree 1.
double maximiseLikelihood(LocalFit& fit, Family family);

}  // namespace kernreg::multivariate
