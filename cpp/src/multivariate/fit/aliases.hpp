#pragma once

#include "multivariate/fit/basis.hpp"
#include "multivariate/neighbours/sample.hpp"

namespace kernreg::multivariate {

// The polynomial basis in a sample's continuous columns, with its aliased terms marked.
Basis basisFor(const Sample& sample, int degree);

}  // namespace kernreg::multivariate
