#pragma once

#include <vector>

#include "multivariate/data/table.hpp"

namespace kernreg::multivariate {

// The QR factor of weighted rows that hold some terms and then y. It is the Lᵀ and D of M = L D Lᵀ, found by
// modified Gram–Schmidt without forming M. Row k is 1 in column k and 0 before.
class IncrementalQr {
 public:
  explicit IncrementalQr(int terms);

  double weight(int row) const { return weights_[row]; }
  // For a column after the row's own.
  double operator()(int row, int column) const { return upper_(row, column); }

  // Rows are taken in between `start` and `finish`, at most `maxRows` of them.
  void start(std::size_t maxRows);
  void add(std::span<const double* const> terms, const double* y, Values weights);
  void finish();

  // Becomes the reduction of some of another's terms, which are in order, and of its y.
  void select(const IncrementalQr& all, std::span<const int> terms);

 private:
  // Replaces the rows to be reduced by those of a factor.
  void loadFactor(const IncrementalQr& qr, std::span<const int> terms);
  void reduce(int terms);

  Table upper_;
  std::vector<double> weights_;
  std::vector<int> allTerms_;
  Table rows_;  // the rows to be reduced, with their weights in the last column
  std::size_t rowCount_ = 0;
};

}  // namespace kernreg::multivariate
