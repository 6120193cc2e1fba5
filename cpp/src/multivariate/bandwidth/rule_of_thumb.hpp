#pragma once

#include "multivariate/neighbours/sample.hpp"

namespace kernreg::multivariate {

// The normal reference rule for a Gaussian, h = 1.06 σ n^(−1/(d + 4)), where `dimension` is d.
double referenceBandwidth(double spread, double count, int dimension);

// That rule in each continuous column, and λ = n^(−2/(d + 4)) a level in the others. It looks at x alone.
Window ruleOfThumb(const Sample& sample, const Kernel& kernel, int dimension);

// How many times wider than a Gaussian's sd this kernel's bandwidth must be to smooth as much.
double widthPerGaussian(const Kernel& kernel);

// The usual distance between two levels of a column.
double levelUnit(const Sample& sample, int j);

}  // namespace kernreg::multivariate
