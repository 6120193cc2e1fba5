#pragma once

#include <optional>
#include <vector>

#include "kernels/kernel.hpp"
#include "multivariate/data/dataset.hpp"
#include "numerics/extent.hpp"

namespace kernreg::multivariate {

// What the rows that a cell pools say of the noise.
struct CellNoise {
  double share = 1;  // The variance of their mean over that of one of them, if they are independent.
  // That variance from their own scatter, and its degrees of freedom.
  double meanVariance = 0;
  double df = 0;
  double rowVariance = notANumber;  // NaN if they are too few to tell.
};

// The rows as a local fit sees them: the continuous columns first, then those of levels.
struct Sample {
  Dataset data;
  int continuous = 0;
  // For each column, the maximum distance between two values: 1 if it is unordered, else infinity.
  std::vector<double> maxDistance;
  // Whether a weight counts as that many rows. If not, the weights average 1.
  bool frequency = false;
  // Taken from y before it is summed, so that an offset costs no accuracy.
  double centre = 0;
  // If the rows are the nodes of a binning, their spacing in each column.
  std::vector<double> nodeSpacings = {};

  // If the rows are cells that pool others: the squared distance beyond which a Gaussian ignores them.
  std::optional<double> reach = {};
  // Empty, or for each cell a column of covariances within it, in bandwidths: each continuous column's with
  // y, and then with the columns up to itself. The length is even.
  Table scatter = {};
  std::vector<CellNoise> noise = {};

  std::size_t size() const { return data.size(); }
  int columns() const { return data.x.columns(); }
  // The number of rows that the weights stand for.
  double count() const;
  // The same, or the number of clusters if there are any.
  double independentCount() const;
  // How many each row stands for; empty if one.
  Values counts() const { return frequency ? Values(data.weights) : Values(); }

  Sample take(RowIndices rows) const { return {data.take(rows), continuous, maxDistance, frequency, centre}; }
};

// A location's code for a level that the data do not have. Its column then weighs all rows alike.
inline constexpr double unknownLevel = std::numeric_limits<double>::max();

// How a row's weight falls with its distance from a location.
struct Window {
  const Kernel* kernel = nullptr;
  // K(|u|) in place of Π K(uⱼ). For the Gaussian they are the same.
  bool spherical = false;
  // For a continuous column 1/h. For levels −2 log λ, so that the Li–Racine weight λᵈ is a Gaussian's at
  // the squared distance inverseBandwidth × d, and one distance serves every type of column.
  std::vector<double> inverseBandwidth;

  bool isGaussian() const { return !kernel->isCompact(); }
  bool isBox() const { return kernel->isCompact() && !spherical; }
};

// The inverse bandwidth of λ = 0. It is finite so that it vanishes when multiplied by a distance of 0.
inline constexpr double maxInverseBandwidth = 1e200;

double inverseOfLambda(double lambda);

}  // namespace kernreg::multivariate
