#pragma once

#include <cstdint>
#include <vector>

#include "estimators/adaptive/bins.hpp"

namespace kernreg::adaptive {

// Each cluster's part of each bin. It is all that is needed to let the rows of a cluster share noise of any
// form.
class ClusterSums {
 public:
  // The rows of one cluster in one bin.
  struct Cell {
    std::uint32_t cluster;
    double share;     // Of the bin's weight.
    double residual;  // What they add to the bin's mean residual, if the curve passes through the bin's mean.
  };

  // One cluster's part of a weighted sum of the bins.
  struct Contribution {
    double residual = 0;
    double weight = 0;
    double absoluteWeight = 0;
  };

  // `fit` is any reasonable curve at the bins, and gives their slopes. Fails on a single cluster.
  ClusterSums(const Observations& data, Values robustness, const Bins& bins, Values fit);

  // The number that have any weight.
  double count() const { return count_; }
  std::span<const Cell> cellsOf(int bin) const;
  // By cluster. `weights` are those of the bins from `first` on, and `misses` every bin's y less the curve.
  Buffer<Contribution> contributions(int first, Values weights, Values misses) const;

  struct Sandwich {
    double variance;
    double df;
  };

  // The cluster-robust variance of the same sum, with Bell and McCaffrey's correction for leverage.
  Sandwich sandwich(int first, Values weights, Values misses) const;

 private:
  std::vector<Cell> cells_;
  Buffer<std::size_t> firstCell_;
  std::size_t labels_ = 0;
  double count_ = 0;
};

}  // namespace kernreg::adaptive
