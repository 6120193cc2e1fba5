#pragma once

#include "multivariate/lattice/lattice.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg::multivariate {

// A Gaussian along one axis. Offsets are measured as v = (x − x₀)/unit.
struct AxisKernel {
  double bandwidth = 1;
  double unit = 1;
  // How far from a location it is summed.
  double reach = 1;
};

// Σ (w, wy) K(u) Π vⱼ^powerⱼ from a lattice of high order, or of order 2 whose rows lay on its nodes. The
// Gaussian is a product, so the axes are summed in turn, and locations that share a coordinate share that
// work.
class LatticeSums {
 public:
  // One list of coordinates an axis.
  using Coordinates = std::span<const Values>;
  // Which coordinate of each axis a location has, and its sums, at the index Σ powerⱼ × stride(j).
  using Visit = FunctionRef<void(std::span<const std::size_t> position, std::span<const Mass> sums)>;

  // Gives every sum whose powers total at most `maxPower`.
  LatticeSums(const Lattice& lattice, std::span<const AxisKernel> kernels, int maxPower);

  int stride(int axis) const { return integerPower(powers_, axis); }

  // Visits every combination of the coordinates.
  void evaluate(Coordinates coordinates, Visit visit);

 private:
  // What each of a range of nodes adds to one coordinate's sums.
  struct Stencil {
    int first = 0;
    int size = 0;
    std::size_t start = 0;  // in the axis's `weights`, which hold `size` values for each power
  };

  struct Axis {
    AxisKernel kernel;
    std::vector<std::vector<double>> polynomials;
    std::vector<Stencil> stencils;
    std::vector<double> weights;
    // The nodes of one slice across the later axes, and the part of it that any location needs.
    std::size_t slice = 1;
    std::size_t neededBegin = 0;
    std::size_t neededEnd = 1;
    Buffer<Mass> partialSums;
  };

  void addStencil(int index, double coordinate);
  void sumAxis(int index, const Mass* source, Visit visit);

  const Lattice& lattice_;
  int powers_;
  std::vector<Axis> axes_;
  std::vector<std::size_t> position_;
};

}  // namespace kernreg::multivariate
