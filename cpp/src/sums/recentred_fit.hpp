#pragma once

#include "sums/local_fit.hpp"

namespace kernreg {

// Fits a window whose weight is tiny, or lopsided, or too concentrated for its degree. The basis moves
// to the weighted mean of x, and each sum is accurate in relative terms.
class RecentredFitter {
 public:
  RecentredFitter(const KernelSums& kernelSums, int degree);

  // `quick` are the sums that left the fit in doubt, and `nearest` is the point nearest to their window.
  LocalFit fit(const LocalSums& quick, std::size_t nearest) const;

 private:
  LocalSums sum(const KernelSums& kernelSums, Window window, Range range, double origin,
                double distance) const;
  bool isNarrowEnough(const LocalSums& sums, Frame cell) const;
  Coefficients minPivots(LocalSums& sizes) const;
  Coefficients errorsOfCells(const LocalSums& sums, Range range, double widestLeaf) const;

  const KernelSums& kernelSums_;
  // Size and rank are judged with |K|, which is K itself unless the kernel goes negative.
  KernelSums sizer_;
  int degree_;
  // The half-width, over h, of a cell on which even the highest power's sum keeps its relative accuracy.
  double fineCell_;
};

// The points that can matter to a window, however far from the data it lies. `spread` is that of its
// weight, over h: the tighter the cluster, the farther away a Gaussian's tail can still tilt its fit.
Range pointsThatMatter(const KernelSums& kernelSums, Window window, int degree, std::size_t nearest,
                       double spread = 1);

}  // namespace kernreg
