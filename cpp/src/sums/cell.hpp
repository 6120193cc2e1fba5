#pragma once

#include <algorithm>
#include <span>

#include "data/mass.hpp"
#include "numerics/buffer.hpp"
#include "numerics/extent.hpp"
#include "numerics/simd.hpp"

// A *cell* is a range of rows, summarised by the moments Σ mass × tᵏ of
// t = (x − centre)/halfWidth. No power of raw x is ever taken, so timestamps lose nothing.
namespace kernreg {

// The most moments or powers that anything asks for.
inline constexpr int maxMoments = 36;

// An origin and a unit for x.
struct Frame {
  double centre = 0;
  double halfWidth = 0;

  // The narrowest frame with a given centre that holds an extent.
  static Frame about(double centre, Extent extent) {
    return {centre, std::max(centre - extent.min, extent.max - centre)};
  }
  // The frame in which an interval is [−1, 1].
  static Frame around(double min, double max) { return about(min + (max - min) / 2, {min, max}); }

  // A frame with no width holds one x, at t = 0.
  double perUnit() const { return halfWidth > 1e-305 ? 1 / halfWidth : 0; }
  double min() const { return centre - halfWidth; }
  double max() const { return centre + halfWidth; }
};

// Adds Σ mass × tᵏ over some points to moments[k]. With `factors`, each mass is multiplied by its own.
void addMoments(Values x, const Mass* masses, const double* factors, Frame frame, std::span<Mass> moments);

// Adds moments taken in one frame to moments in another. Those past the end of `source` count as zero.
void addShiftedMoments(std::span<const Mass> source, Frame from, Frame to, std::span<Mass> moments);

}  // namespace kernreg
