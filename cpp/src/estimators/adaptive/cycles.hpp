#pragma once

#include <optional>

#include "estimators/adaptive/candidates.hpp"

namespace kernreg::adaptive {

struct Cycle {
  double frequency;  // In radians per unit of x.
  double strength;   // Its sum of squares, in units of the noise variance at that frequency.
};

// The strongest cycle that a candidate leaves in its residuals, if it stands out from AR(1) noise, whose
// spectrum has no peaks. This is Fisher's test on the periodogram of the whitened residuals.
std::optional<Cycle> findCycle(const Runs& runs, const Candidate& candidate);

}  // namespace kernreg::adaptive
