#pragma once

#include "data/sorted_sample.hpp"
#include "kernreg/results.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

// `fitted` is standardised, by point. `leverage` is each row's weight in its own fitted value, and
// `refit` gives the fit at a point without that point.
Diagnostics diagnosticsOf(const SortedSample& sample, double bandwidth, Values fitted, Values leverage,
                          FunctionRef<double(std::size_t)> refit);

}  // namespace kernreg
