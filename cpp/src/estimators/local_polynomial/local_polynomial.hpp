#pragma once

#include <optional>

#include "data/estimate.hpp"
#include "data/sorted_sample.hpp"
#include "estimators/options.hpp"
#include "sums/chebyshev.hpp"
#include "sums/fitting.hpp"

namespace kernreg {

LocalModel localModel(const SmoothOptions& options);

// A window with no row within this many bandwidths is a gap: on a grid, a Gaussian fit stops at two.
double farthestRow(const SmoothOptions& options, Targets::Kind kind);

// An estimate that warns of the values that lost their degree.
Estimate estimateOf(WindowValues fits, int degree, Column bandwidths);

// The local polynomial of the masses in `tree`.
Estimate localPolynomial(const Tree& tree, Response response, const SmoothOptions& options, Targets targets,
                         Column bandwidths);

// The same from unsorted rows and one bandwidth. Nothing where it would be quicker to sort them.
std::optional<Estimate> localPolynomialInOnePass(const Sample& sample, const SmoothOptions& options,
                                                 Targets targets);

// Each row's weight after options.robust reweightings. Empty if there were none.
Column robustnessWeights(const SortedSample& sample, const Tree& tree, const SmoothOptions& options);

}  // namespace kernreg
