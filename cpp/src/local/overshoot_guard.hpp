#pragma once

#include "sums/fitting.hpp"

// One of the guards of bandwidth "auto".
namespace kernreg {

// How far an estimate among the tree's points lies beyond what the range of their y allows: 0, or its signed
// excess.
double overshootOf(const Tree& tree, double x0, double estimate);

// As forEachFit. A fit that would swing far beyond the rows on either side drops to a lower degree, though
// not below `derivative`, and what overshoot remains is shrunk towards the window's mean.
void forEachGuardedFit(const Tree& tree, const LocalModel& model, int derivative, const Windows& windows,
                       FitVisitor visit);

}  // namespace kernreg
