#pragma once

#include <memory>

#include "data/observations.hpp"
#include "inference/pilot.hpp"

namespace kernreg {

// The default curve's model, as the pilot of other estimators. The rows must outlive it.
std::unique_ptr<Pilot> fitPilot(const Observations& data, int robustPasses, Correlation correlation);

}  // namespace kernreg
