#pragma once

#include "data/family.hpp"
#include "numerics/simd.hpp"

// The limits of intervals for 0s and 1s, and for counts.
namespace kernreg {

struct Limits {
  double lower;
  double upper;

  static Limits about(double centre, double halfWidth) { return {centre - halfWidth, centre + halfWidth}; }
};

// The variance that a family gives a mean, which is first brought within the family's range.
double varianceOfMean(Family family, double mean);

// A variance over the one that the family implies, which is taken at least `margin` inside the family's
// range. Where nothing has happened both are 0, and the weight of one event gives the family's own ratio.
double dispersionNear(Family family, double mean, double margin, double variance, double oneEvent);

// Wilson's interval: the means μ that lie within √(reach² V(μ)) of the estimate. It stays within the
// family's range, and has width even at its ends.
Limits scoreInterval(Family family, double mean, double reachSquared);

// For a new 0 or 1, or a new count, whose quantiles take the first Cornish–Fisher term for skewness.
Limits newOutcome(Family family, double mean, double variance, double critical, double level);

}  // namespace kernreg
