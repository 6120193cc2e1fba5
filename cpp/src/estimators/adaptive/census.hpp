#pragma once

#include "data/observations.hpp"

namespace kernreg::adaptive {

// The extent of the entries of positive weight.
struct Census {
  double rows = 0;
  double weight = 0;
  double sites = 0;
  double median = 0;
  double range = 0;
};

Census takeCensus(const Observations& data);

}  // namespace kernreg::adaptive
