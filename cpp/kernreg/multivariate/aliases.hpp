#pragma once

#include "kernreg/multivariate/basis.hpp"
#include "kernreg/multivariate/sample.hpp"

namespace kernreg::multivariate {

// The polynomial basis in a sample's continuous columns, with its aliased terms marked.
Basis basisFor(const Sample& sample, int degree);

}  // namespace kernreg::multivariate
