#pragma once

#include "multivariate/regression/coordinates.hpp"

namespace kernreg::multivariate {

// The sample binned as the options ask. Unchanged if default bins would be too many to help.
Sample binAsAsked(Sample sample, std::span<const Extent> extents, const Window& window,
                  const Coordinates& coordinates, const RegressionOptions& options);

}  // namespace kernreg::multivariate
