#pragma once

#include <algorithm>

#include "numerics/numbers.hpp"

namespace kernreg {

// The mean of all values so far, until there are `memory` of them, and then an exponentially weighted one.
inline void addToRunningMean(double& mean, double value, double count, double memory) {
  mean += (value - mean) / std::min(count, memory);
}

// The points over which the size of the noise is measured.
inline constexpr double noiseMemory = 40;
// It stands for a variance of 0, by which nothing could be divided.
inline constexpr double leastVariance = 1e-200;

// The units that the points so far suggest. A *point* is a distinct x, with all its rows.
struct Pace {
  double points = 0;
  // Of the latest point.
  double x = 0;
  double y = 0;
  double weight = 0;
  // The distance from the point before, in spacings.
  double step = 0;
  // The usual distance between points, and the factor by which the latest changed it.
  double spacing = 0;
  double stretch = 1;
  double meanWeight = 0;
  // The share of points whose y repeats the one before, and half the mean squared change.
  double repeats = 0;
  double semivariance = 0;

  double stepsTo(double later) const { return spacing > 0 ? std::min((later - x) / spacing, 1e6) : 0; }

  // A run of equal counts does not show that there is no noise, which would give any filter through it an
  // unbounded likelihood.
  double minNoiseVariance() const { return (repeats + 1e-24) * semivariance * meanWeight + leastVariance; }

  void advance(double nextX, double nextY, double nextWeight) {
    constexpr double memory = 256;
    constexpr double longestUsualStep = 10;
    if (points > 0) {
      if (points == 1) spacing = nextX - x;
      const double before = spacing;
      addToRunningMean(spacing, std::min(nextX - x, longestUsualStep * spacing), points, memory);
      stretch = spacing / before;
      step = stepsTo(nextX);
      addToRunningMean(repeats, nextY == y ? 1 : 0, points, noiseMemory);
      addToRunningMean(semivariance, square(nextY - y) / 2, points, noiseMemory);
    }
    addToRunningMean(meanWeight, nextWeight, ++points, memory);
    x = nextX;
    y = nextY;
    weight = nextWeight;
  }
};

}  // namespace kernreg
