#pragma once

#include "multivariate/basis.hpp"
#include "multivariate/sample.hpp"

namespace kernreg::multivariate {

// The polynomial basis in a sample's continuous columns, with its aliased terms marked.
Basis basisFor(const Sample& sample, int degree);

}  // namespace kernreg::multivariate
