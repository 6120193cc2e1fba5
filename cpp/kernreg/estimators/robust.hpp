#pragma once

#include "kernreg/engine/sorted_sample.hpp"
#include "kernreg/engine/tree.hpp"

namespace kernreg {

// Cleveland's bisquare weight for each row, given the standardised fit at each point. Empty if the
// residuals are too small to judge by. A point with no fit counts as fitted exactly.
// Residuals also count as too small if six times their median is below `shareOfMean` of their mean.
// Each point's residuals are first divided by its `leeway`, if any is given.
Column bisquareWeights(const SortedSample& sample, Values fitted, double shareOfMean = 0, Values leeway = {});

// Fits and reweights up to `passes` times, starting from `tree`, and returns the last weights: empty
// if there was no reweighting.
Column robustnessWeights(const SortedSample& sample, const Tree& tree, int passes,
                         FunctionRef<Column(const Tree&)> fitPoints, double shareOfMean = 0,
                         Values leeway = {});

}  // namespace kernreg
