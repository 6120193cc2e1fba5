#pragma once

#include <optional>

#include "sums/sweep.hpp"

namespace kernreg {

// Gaussian windows near a point c, of nearly one width h. With v = (x − c)/h, b = (x₀ − c)/h and r the
// square of h over a window's own width,
//
//   exp(−r (v − b)²/2) = exp(−r b²/2) × exp(−v²/2) × exp(r b v + (1 − r) v²/2)
//
// The last factor is a power series in v, so each window's sums are short series in the sums at c, taken
// to higher powers.
class GaussianSweep {
 public:
  GaussianSweep(const KernelSums& kernelSums, const Windows& windows, SumsVisitor visit)
      : kernelSums_(kernelSums), windows_(windows), visit_(visit) {}

  // Does a block of windows from `first` on, whose own points are `range`. Returns how many: maybe none.
  std::size_t block(std::size_t first, Range range) const;

 private:
  struct Block {
    std::size_t end;
    Frame centres;
    Extent bandwidths;
  };

  Block findBlock(std::size_t first, std::size_t maxCount) const;
  std::optional<int> seriesTerms(const Block& block) const;

  const KernelSums& kernelSums_;
  const Windows& windows_;
  SumsVisitor visit_;
};

}  // namespace kernreg
