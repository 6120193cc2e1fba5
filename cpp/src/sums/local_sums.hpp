#pragma once

#include <array>

#include "kernels/kernel.hpp"
#include "numerics/search.hpp"
#include "sums/tree.hpp"
#include "sums/window.hpp"

namespace kernreg {

// One above the highest that users can ask for, which bias correction needs.
inline constexpr int highestDegree = 4;

using Coefficients = std::array<double, highestDegree + 1>;

// Beyond this many bandwidths squared, a Gaussian's relative weight underflows.
inline constexpr double underflowSquared = 1416;

// Σ mass × K(u) × vʲ, with v measured in `basis`. Every estimate is a small solve on these.
struct LocalSums {
  LocalSums(Window placed, Frame frame, int count) : window(placed), basis(frame), powers(count) {
    std::fill_n(sums.begin(), count, Mass{});
  }

  Window window;
  Frame basis;
  int powers;
  // A Gaussian's weights are relative to that of a row at this u².
  double nearestSquared = 0;
  // The weight that the rows would have at the kernel's peak. Errors are a fixed share of it.
  double absoluteWeight = 0;
  // If known, a closer bound on the error of each Σ wK (vᵏ)².
  const Coefficients* errors = nullptr;
  std::array<Mass, maxMoments> sums;

  std::span<Mass> used() { return std::span(sums).first(powers); }
};

// The share of the absolute weight that an exact Gaussian sum may be wrong by.
inline constexpr double exactTolerance = 1e-13;

// What is summed, and how closely.
struct SumSpec {
  Kernel kernel;
  // The highest power of v whose sum must be accurate.
  int highestPower = 0;
  // A search may loosen this for speed. Compact kernels are exact regardless.
  double tolerance = exactTolerance;
  // Sum row by row, with no cells.
  bool direct = false;

  // The widest cell, as a half-width over h, on which `order` moments reach a Gaussian's tolerance.
  // `length` is that of the data over h: when it is below 1, the powers of v are measured against it.
  double widestCell(int order, double length = 1) const;
  // The distance, over h, beyond which no row matters to rows `weightRatio` times lighter than them all.
  double reach(double weightRatio) const;
};

// Those of some increasing x that are less than `radius` from `centre`. `hint` is near the answer.
[[gnu::always_inline]] inline Range rangeWithin(Values x, double centre, double radius, Range hint = {}) {
  return {partitionPointNear(hint.begin, x.size(), [&](std::size_t i) { return centre - x[i] >= radius; }),
          partitionPointNear(hint.end, x.size(), [&](std::size_t i) { return x[i] - centre < radius; })};
}

// Local sums over one tree, one window at a time.
class KernelSums {
 public:
  KernelSums(const Tree& tree, const SumSpec& spec);

  const Tree& tree() const { return tree_; }
  const SumSpec& spec() const { return spec_; }
  const Kernel& kernel() const { return spec_.kernel; }
  double reach() const { return reach_; }
  // How many moments a cell needs, and how wide it may be over h.
  int order() const { return order_; }
  double widestCell() const { return widestCell_; }

  // The frame about `origin` in which powers of x neither overflow nor vanish.
  Frame basisAt(double origin, double h) const { return {origin, std::min(h, longestUnit_)}; }

  Range pointsWithin(double centre, double radius, Range hint = {}) const;
  Range pointsIn(Window window, Range hint = {}) const {
    return pointsWithin(window.centre, reach_ * window.h, hint);
  }

  // Far from its peak a Gaussian is steep, and only narrower cells keep its relative accuracy.
  bool keepsRelativeAccuracy(Window window, Frame cell) const;

  // Covers a window's range with cells on each of which the kernel is one smooth piece.
  void visit(Window window, Range range, const Tree::Visitor& visitor) const;

  // Adds the points of `range`. `isNarrowEnough` may refuse cells that the tolerance would allow.
  void add(LocalSums& sums, Range range, FunctionRef<bool(Frame)> isNarrowEnough) const;
  void add(LocalSums& sums, Range range) const;

  // All the powers of one window, in a basis of the caller's choice.
  LocalSums sumsAt(Window window, Frame basis, double nearestSquared = 0) const;

 private:
  const Tree& tree_;
  SumSpec spec_;
  double reach_;
  int order_;
  double widestCell_;
  double longestUnit_;
};

// Gives `visit` K(u) at a range of x inside the window, a part at a time, with the part's first index.
void forEachWeight(const Kernel& kernel, Window window, double nearestSquared, Values x, Range range,
                   FunctionRef<void(std::size_t, Values)> visit);

// Sets weighted[j] = Σ mass × K(u) × tʲ over a cell, from its moments.
void weighCell(const Kernel& kernel, Window window, double nearestSquared, Frame cell,
               std::span<const Mass> moments, std::span<Mass> weighted);

}  // namespace kernreg
