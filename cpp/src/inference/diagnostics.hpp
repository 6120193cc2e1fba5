#pragma once

#include "data/sorted_sample.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

// How well a curve fits the rows. What is not defined is NaN.
struct Diagnostics {
  // The median at the rows, where it varies.
  double bandwidth;
  // tr S
  double df;
  // √(RSS / (n − df))
  double sigma;
  double r2;
  double cv;
  double gcv;
  double aicc;
  // Of the mean residuals at neighbouring distinct x.
  double autocorrelation;
};

// `fitted` is standardised, by point. `leverage` is each row's weight in its own fitted value, and
// `refit` gives the fit at a point without that point. The bandwidth is left to the caller.
Diagnostics diagnose(const SortedSample& sample, Values fitted, Values leverage,
                     FunctionRef<double(std::size_t)> refit);

}  // namespace kernreg
