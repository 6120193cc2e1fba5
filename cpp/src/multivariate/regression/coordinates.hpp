#pragma once

#include "multivariate/neighbours/sample.hpp"
#include "multivariate/regression/options.hpp"

namespace kernreg::multivariate {

// The change from the caller's columns to a sample's: continuous columns first, constant ones left out, and
// a bandwidth matrix applied, so that every window has its axes along the columns.
class Coordinates {
 public:
  // Fails unless the matrix, if any, is symmetric and positive definite.
  Coordinates(const Dataset& data, std::span<const Extent> extents, const RegressionOptions& options);

  // The caller's column for each of the sample's.
  std::span<const int> sources() const { return sources_; }
  int continuous() const { return continuous_; }
  // The sample's column for one of the caller's, if it has one that is the same.
  std::optional<int> find(int source) const;
  bool hasMatrix() const { return factor_.rows() > 0; }

  Table convert(Table x) const;
  // Turns slopes along the sample's continuous columns into slopes along their sources.
  void convertSlopes(std::span<double> slopes) const;

 private:
  std::vector<int> sources_;
  int continuous_ = 0;
  Table factor_;  // of H
  std::vector<double> origin_;
};

}  // namespace kernreg::multivariate
