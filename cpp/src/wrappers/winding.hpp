#pragma once

#include "data/sorted_sample.hpp"

namespace kernreg {

// The rows on a circle of this period, whose trees reach so many turns each way.
SortedSample wind(const SortedSample& sample, double period, int turns);

// Winding a series parts rows that were neighbours in time, and so hides their correlation. If the residuals
// show any, this makes each stretch of time a cluster of the wound rows.
void clusterByTime(const SortedSample& series, SortedSample& wound, double period);

}  // namespace kernreg
