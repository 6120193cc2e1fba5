#pragma once

#include "data/sorted_sample.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// Fits and reweights up to `passes` times, starting from `tree`, and returns the last weights: empty
// if there was no reweighting. Residuals are too small to judge by if six times their median is below
// `shareOfMean` of their mean. Each point's are first divided by its `residualScales`, if any are given.
Column robustnessWeights(const SortedSample& sample, const Tree& tree, int passes,
                         FunctionRef<Column(const Tree&)> fitPoints, double shareOfMean = 0,
                         Values residualScales = {});

}  // namespace kernreg
