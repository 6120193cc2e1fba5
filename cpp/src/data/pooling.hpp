#pragma once

#include <array>

#include "data/mass.hpp"
#include "numerics/buffer.hpp"

// Pooling neighbouring x into bins.
namespace kernreg {

// A bin takes points from its first on, until the next would break either limit.
struct BinLimits {
  double maxWidth = infinity;
  std::size_t maxPoints = SIZE_MAX;
};

// One past the last point of the bin that starts at `begin`. x is increasing.
std::size_t binEnd(Values x, std::size_t begin, BinLimits limits);

// Each bin's total mass, at its centre of mass.
struct PooledPoints {
  Column x;
  Buffer<Mass> masses;
  // Σ w (y − ȳ)² of the points about their bins.
  double scatter = 0;
};

// Points of weight 0 are left out. `masses` is pooled in place.
PooledPoints pool(Values x, Buffer<Mass> masses, BinLimits limits);

// A node of a quadrature rule: its distance from the mean, and its share of the weight.
struct QuadratureNode {
  double offset;
  double share;
};

// The two points that have a distribution's mean, variance and skewness (Gauss's rule), from its first three
// moments about any origin. The variance must be positive.
std::array<QuadratureNode, 2> twoPointRule(double mean, double meanSquare, double meanCube);

}  // namespace kernreg
