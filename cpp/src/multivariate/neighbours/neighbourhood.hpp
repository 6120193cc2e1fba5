#pragma once

#include "multivariate/neighbours/query_distance.hpp"

namespace kernreg::multivariate {

// The rows that count at one location, with their weights there. Their number is even, by a row of
// weight 0 if need be, so that every pass takes them in pairs.
class Neighbourhood {
 public:
  Neighbourhood(const Sample& sample, const RowTree& tree);

  // `withTail` takes in the rows far out in a Gaussian's tail, for a fit that depends on them.
  void gather(const Window& window, Values at, double widening = 1, bool withTail = false);

  const Sample& sample() const { return sample_; }
  double widening() const { return widening_; }
  // How many rows it has looked at, over all locations so far.
  double rowsVisited() const { return rowsVisited_; }
  bool leftOutTailRows() const { return leftOutTailRows_; }
  // The length of a continuous column, in bandwidths.
  double widthOfData(int j) const { return tree_.box(0)[j].length() * query_.column(j).inverseBandwidth[0]; }

  std::size_t size() const { return size_; }
  // u in a continuous column, and −2 log λᵈ in one of levels.
  const double* offsets(int j) const { return offsets_.column(j).data(); }
  const double* y() const { return y_.data(); }
  // The row's own weight times the kernel's.
  const double* weights() const { return weights_.data(); }
  const double* ownWeights() const { return ownWeights_.data(); }
  // A row's place in the sample, if that has cells or clusters.
  std::uint32_t source(std::size_t row) const { return sources_[row]; }

  // The weights are this many times K(u)/K(0): a Gaussian's are relative to the nearest row, so that they
  // cannot all underflow.
  double magnification() const;

  // −∂ log K/∂uⱼ in a continuous column, for as many rows from `first` as `room` could hold.
  const double* decay(int j, std::size_t first, std::span<double> room) const;

 private:
  void reserve(std::size_t rows);
  void append(const RowTree::Node& range);
  void dropBeyond(double limit);
  void padToEven();
  void weighGaussian();
  void weighCompact();

  const Sample& sample_;
  const RowTree& tree_;
  // Rows this much farther than the nearest, in squared distance, cannot change a Gaussian's sums.
  double gaussianReach_;
  bool tracksSources_;
  double rowsVisited_ = 0;

  const Window* window_ = nullptr;
  QueryDistance query_;
  std::size_t size_ = 0;
  double nearest_ = 0;
  double widening_ = 1;
  bool leftOutTailRows_ = false;
  Table offsets_;
  Column squared_;
  Column y_;
  Column weights_;
  Column ownWeights_;
  Indices sources_;
  Indices kept_;
};

}  // namespace kernreg::multivariate
