#pragma once

#include <vector>

#include "multivariate/data/table.hpp"
#include "numerics/moments.hpp"

namespace kernreg {

// The terms of a linear model: a constant, each column of numbers standardised, and an indicator for each
// level of a factor but its first. Indicators are never written out, so a factor costs what a column does.
class LinearDesign {
 public:
  // The columns in `factors` hold codes of levels. `weights` may be empty.
  LinearDesign(const Table& x, Values weights, std::span<const int> factors);

  // The terms that one column has.
  struct Part {
    int first = 0;
    Moments scale;               // of a column of numbers
    std::vector<double> levels;  // of a factor, in increasing order
    std::vector<double> shares;  // of the weight, at each level

    bool isFactor() const { return !levels.empty(); }
    int size() const { return isFactor() ? static_cast<int>(levels.size()) - 1 : 1; }
    // The one term of a column of numbers.
    double termAt(double x) const;
    // A level's coefficient, which is 0 for the first, and their mean over the rows.
    double effectOf(int level, Values coefficients) const;
    double meanEffect(Values coefficients) const;
  };

  // Some rows, as the terms see them.
  struct Rows {
    Table numbers;                     // the constant, and then the columns of numbers
    std::vector<Buffer<int>> factors;  // each row's level, or −1 if the design does not have it

    std::size_t size() const { return numbers.rows(); }
  };

  struct Entry {
    int term;
    double value;
  };

  int size() const { return size_; }
  const std::vector<Part>& parts() const { return parts_; }
  Rows encode(const Table& x) const;

  // The terms that are not 0 in one row.
  void entriesOf(const Rows& rows, std::size_t row, std::vector<Entry>& entries) const;
  // Xᵀ W X, and Xᵀ v. `weights` may be empty.
  Table crossProducts(const Rows& rows, Values weights) const;
  Column sums(const Rows& rows, Values values) const;
  // X β. A level that the design does not have gets the mean effect.
  Column evaluate(const Rows& rows, Values coefficients) const;

 private:
  std::vector<Part> parts_;
  std::vector<int> numberTerms_{0};
  std::vector<int> factorColumns_;
  int size_ = 1;
};

// The distinct values, in increasing order.
std::vector<double> levelsOf(Values codes);

}  // namespace kernreg
