#pragma once

#include <optional>
#include <vector>

#include "kernels/kernel.hpp"
#include "kernreg/options.hpp"

namespace kernreg::multivariate {

enum class ColumnType { continuous, unordered, ordered };

// How the bandwidths that are not given are chosen.
enum class BandwidthRule {
  automatic,  // AICc, and a window that widens where rows are sparse. With a span: the span alone.
  ruleOfThumb,
  crossValidation,
  aicc,
};

// Lists have an entry for each column of x, or are empty.
struct RegressionOptions {
  int degree = 1;
  // Of order 2.
  const Kernel* kernel = &kernelNamed("gaussian");
  // K(|u|) in place of Π K(uⱼ).
  bool spherical = false;
  // Continuous unless given. Levels are numbers; an ordered column's distance is their difference.
  std::vector<ColumnType> types = {};
  // h of a continuous column, or λ of one of levels.
  std::vector<std::optional<double>> bandwidths = {};
  // H over the continuous columns, row by row, in place of their bandwidths: u = H⁻¹(x − x₀).
  std::vector<double> matrix = {};
  BandwidthRule rule = BandwidthRule::automatic;
  // The share of the rows in each window. With bandwidths or a named rule too, the wider of the two.
  std::optional<double> span = {};
  // Multiplies the continuous bandwidths that result.
  double adjust = 1;
  bool frequencyWeights = false;
  // Estimates are on the scale of y. Bandwidths are chosen by least squares whatever the family.
  Family family = Family::gaussian;
  // Exact sums come from a lattice or a tree, whichever is quicker. Binned ones are exact over a linear
  // binning.
  Algorithm algorithm = Algorithm::exact;
  // Nodes along each column, when binned. By default three to a Gaussian's standard deviation.
  std::vector<std::optional<int>> bins = {};
  // Whether to draw the estimates towards the linear fit. Not with a span.
  bool fallback = false;
  // Whether many rows may be pooled into cells, for intervals and for estimates under chosen bandwidths.
  bool mayPool = false;
  // How many such calls the caller will make, which counts towards the limit on effort.
  double repeats = 1;
};

}  // namespace kernreg::multivariate
