#pragma once

#include <array>
#include <cmath>

#include "numerics/extent.hpp"
#include "sums/cell.hpp"

namespace kernreg {

// Enough for a Gaussian three cells wide, at any degree.
inline constexpr int summaryOrder = 12;

// The sizes of y and the weights between which Σ w² e² neither overflows nor underflows.
inline constexpr double maxSummaryValue = 1e60;
inline constexpr double minSummaryValue = 1e-60;

// Σ w e² and Σ w² e². Sums in w² tell the noise whether or not the weights are precisions.
struct WeightedSquares {
  double byWeight;
  double bySquaredWeight;

  void operator+=(WeightedSquares other) {
    byWeight += other.byWeight;
    bySquaredWeight += other.bySquaredWeight;
  }
};

// What a cell knows of its rows besides their moments. e is y − reference.
struct Tally {
  double rows;
  // Near the cell's y, so that an offset in y costs no accuracy.
  double reference;
  WeightedSquares squares;
  // (Σ w², Σ w² e)
  Mass bySquaredWeight;
};

// One cell of a summary. The stored form and the SQL query give these numbers in this order.
struct CellRecord {
  Extent extent;
  Tally tally;
  // (Σ w tᵏ, Σ w e tᵏ)
  std::array<Mass, summaryOrder> moments;

  // The tally's squares, of e − shift.
  WeightedSquares squaresAbout(double shift) const;
  // Measures e from another reference.
  void recentre(double reference);
  // Whether some rows could have these sums.
  bool isPossible() const;
};

// The cells of a summary: cell k holds the x with floor(x / resolution) = k.
struct CellGrid {
  double resolution;

  // Far out, where doubles are too sparse to mark a cell's edges, each x is a cell of its own.
  double centreOf(double x) const {
    return std::abs(x) < 0x1p46 * resolution ? (std::floor(x / resolution) + 0.5) * resolution : x;
  }
  Frame frameOf(double x) const { return {centreOf(x), resolution / 2}; }
};

}  // namespace kernreg
