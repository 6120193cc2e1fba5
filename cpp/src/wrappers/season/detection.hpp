#pragma once

#include <vector>

#include "data/observations.hpp"

namespace kernreg::season {

struct FoundSeason {
  double period;
  // How far to believe in it, from 0 to 1. It grows with the evidence, so that one row does not flip it.
  double strength = 1;
};

// The cycles that `season: "auto"` takes out, shortest first. It reads only a bounded number of rows, from
// the middle of the data.
std::vector<FoundSeason> detectSeasons(const Observations& rows, bool temporal);

}  // namespace kernreg::season
