#pragma once

#include <array>
#include <vector>

#include "data/mass.hpp"
#include "multivariate/neighbours/sample.hpp"

namespace kernreg::multivariate {

inline constexpr int maxLatticeAxes = 3;

// Even nodes along one column.
struct LatticeAxis {
  int column = 0;
  // Rows outside are left off the lattice.
  Extent extent;
  double spacing = 1;
  int nodes = 1;
};

// The masses (w, wy) of a sample, shared among even nodes by B-splines. Order 2 is Wand's (1994) linear
// binning. A high order loses so little that a Gaussian's sums can be recovered to rounding error.
class Lattice {
 public:
  // How many nodes an axis needs, as a double because there may be far too many.
  static double nodesFor(const Extent& extent, double spacing, int order);

  // `order` is 2, 8, 10 or 16. The last axis runs fastest in memory. `weights` replace the sample's.
  Lattice(const Sample& sample, Values weights, std::vector<LatticeAxis> axes, int order);

  int order() const { return order_; }
  const std::vector<LatticeAxis>& axes() const { return axes_; }
  std::span<const Mass> masses() const { return masses_; }
  // A node's distance from the minimum of its axis's extent, in spacings.
  int stepsTo(int node) const { return node - (order_ / 2 - 1); }

 private:
  std::vector<LatticeAxis> axes_;
  int order_;
  Buffer<Mass> masses_;
};

}  // namespace kernreg::multivariate
