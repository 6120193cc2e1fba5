#pragma once

#include "kernreg/engine/sweep.hpp"

namespace kernreg {

// Gaussian windows of one width near a point c. With v = (x − c)/h and b = (x₀ − c)/h,
//
//   exp(−(v − b)²/2) = exp(−b²/2) × exp(−v²/2) × Σₘ bᵐ vᵐ / m!
//
// so the sums at every x₀ are short series in the sums at c, taken to higher powers.
class GaussianSweep {
 public:
  GaussianSweep(const Summer& summer, const Windows& windows, SumsVisitor visit)
      : summer_(summer), windows_(windows), visit_(visit) {}

  // Does a block of windows from `first` on, whose own points are `range`. Returns how many: maybe none.
  std::size_t block(std::size_t first, Range range) const;

 private:
  int seriesTerms(double b) const;

  const Summer& summer_;
  const Windows& windows_;
  SumsVisitor visit_;
};

}  // namespace kernreg
