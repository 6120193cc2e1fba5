#pragma once

#include <optional>

#include "multivariate/data/dataset.hpp"

namespace kernreg {

// A copy of a row predicts its twin perfectly, so a model that is tuned on copies learns to interpolate.
struct Deduplicated {
  // One of each set of copies, with the set's total weight.
  Dataset rows;
  // How many rows each set holds.
  Column sizes;
};

// None unless the rows with tied x are mere copies. With `frequency`, a weight counts as that many rows.
std::optional<Deduplicated> mergeCopies(const Dataset& data, bool frequency);

}  // namespace kernreg
