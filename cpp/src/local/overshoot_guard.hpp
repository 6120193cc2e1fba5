#pragma once

#include "sums/local_fit.hpp"

namespace kernreg {

// How far an estimate among the tree's points lies beyond what the range of their y allows: 0, or its signed
// excess.
double spikeOf(const Tree& tree, double x0, double estimate);

// Whether a fit may keep its degree in a curve that promises no spikes. `nearest` is its centre's nearest
// point.
bool keepsDegree(const Tree& tree, const Kernel& kernel, const LocalFit& fit, std::size_t nearest);

}  // namespace kernreg
