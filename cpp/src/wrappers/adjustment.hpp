#pragma once

#include "estimators/estimator.hpp"

// What the wrappers that take something fitted out of y share.
namespace kernreg {

// The rows with these y, from which a fit of `df` degrees of freedom has taken some of the noise too.
std::unique_ptr<PreparedSample> adjustedRows(const SortedSample& sample, Column y, double df);

// For each increasing target, the value at the nearest of some increasing x.
Column nearestTo(Values targets, Values x, Values values);

// Allows in an estimate's limits for one more independent error at each target. Its variances are in units of
// `scale` squared.
void widenLimits(Estimate& estimate, Values variances, double scale, double level);

}  // namespace kernreg
