#pragma once

#include <vector>

#include "numerics/buffer.hpp"
#include "sums/local_sums.hpp"

namespace kernreg {

// A window's rows as a few hundred weighted nodes, for sums of K(u) f(x) where f is not a polynomial.
// Each cell becomes Chebyshev nodes whose masses match its moments, so the sum is exact to rounding
// wherever f is smooth across a cell.
class Quadrature {
 public:
  static constexpr int nodesPerCell = 12;

  // The summer's highest power must be nodesPerCell − 1 for a compact kernel.
  void gather(const KernelSums& kernelSums, Window window, double nearestSquared, Range range,
              FunctionRef<bool(Frame)> isSmoothOn);

  // The cells that the nodes stand for.
  std::vector<Frame> cells;
  // Each node's place is given from the window's centre. Its mass includes the kernel.
  std::vector<double> offsets;
  std::vector<Mass> masses;
};

}  // namespace kernreg
