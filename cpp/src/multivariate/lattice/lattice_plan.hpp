#pragma once

#include "multivariate/lattice/lattice_fit.hpp"
#include "multivariate/lattice/lattice_sums.hpp"

namespace kernreg::multivariate {

struct LatticePlan {
  Resolution resolution = Resolution::usual;
  int order = 0;
  std::vector<LatticeAxis> axes;
  std::vector<AxisKernel> kernels;
};

// The highest total power of the sums. Degree 0 needs squares too, to tell where it can be trusted.
inline int maxPowerFor(int degree) {
  return std::max(2, 2 * degree);
}

// The cheapest lattice for some of the locations, or none if summing rows would be cheaper still.
std::optional<LatticePlan> planLattice(const Sample& sample, std::span<const Extent> extents,
                                       const Smoothing& smoothing, const Table& locations, RowIndices wanted,
                                       const std::optional<GridShape>& grid, Resolution resolution);

}  // namespace kernreg::multivariate
