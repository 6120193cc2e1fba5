#pragma once

#include "data/sorted_sample.hpp"
#include "numerics/extent.hpp"

namespace kernreg {

// The p-value for two samples having one curve all through `range`. Clusters, if they have any, must be
// numbered alike in both.
//
// Comparing two smoothed curves would mistake their different biases for a difference. So the groups' mean
// residuals from one curve are compared within narrow bins. Those differences are averaged over the whole
// range, along a tilt, and in windows of several widths. Each average has a t test, and their p-values are
// combined by Cauchy's rule, which needs to know nothing of their dependence (Liu and Xie 2020).
double equalityPValue(const SortedSample& first, const SortedSample& second, Extent range, Family family,
                      Correlation correlation);

}  // namespace kernreg
