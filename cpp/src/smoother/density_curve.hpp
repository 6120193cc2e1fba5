#pragma once

#include "estimators/options.hpp"
#include "smoother/layout.hpp"

namespace kernreg {

// A kernel density estimate, per unit of x. Its grid runs past the data, to take in the tails.
// Reads the options kernel, bandwidth (0 for the rule of thumb), adjust, algorithm and bins.
Curve density(Column x, Column weights, WeightType type, const SmoothOptions& options,
              Locations locations = {});

}  // namespace kernreg
