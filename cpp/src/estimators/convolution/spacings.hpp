#pragma once

#include "data/sorted_sample.hpp"
#include "sums/tree.hpp"

namespace kernreg {

// The distinct x of positive weight, each with its mean y and the stretch of x that it stands for.
// Priestley–Chao and Gasser–Müller weigh by these stretches, so ties must be merged first.
struct Spacings {
  enum class Stretch {
    fromPrevious,  // xᵢ − xᵢ₋₁; the first point takes the second's
    asPrinted,     // the same, but the first point has none
    betweenMidpoints,
  };

  Spacings(const SortedSample& sample, Stretch kind);

  double weight(std::size_t point) const { return lengths[point] / unit; }

  // The length that weighs 1: a power of two near the range of x, so that a weight can be squared.
  double unit;
  Column x;
  // Standardised.
  Column y;
  Column lengths;
  // Of the masses (weight, weight × y).
  Tree tree;
};

}  // namespace kernreg
