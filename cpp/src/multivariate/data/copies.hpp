#pragma once

#include "multivariate/data/dataset.hpp"

namespace kernreg {

// Whether the rows with tied x are mere copies, equal in y too. With `frequency`, a weight counts as that
// many rows.
bool holdsCopies(const Dataset& data, bool frequency);

}  // namespace kernreg
