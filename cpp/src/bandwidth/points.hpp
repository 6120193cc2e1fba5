#pragma once

#include <span>

#include "data/observations.hpp"
#include "inference/fit_statistics.hpp"
#include "sums/tree.hpp"

// A criterion is a sum over the rows of a function that is smooth on the scale of the bandwidth. So a bin
// of rows much narrower than that can stand as the two nodes of its Gauss quadrature rule, with y on the
// bin's own line. The fits at the nodes still use every row.
namespace kernreg {

using Points = std::span<const Point>;
using PointsVisitor = FunctionRef<void(Points)>;

// Merges bins no wider than `width`. At 0, just the ties.
Buffer<Point> mergePoints(Points points, double width);

Column xOf(Points points);
// A tree of points whose x, which must outlive it, are distinct.
Tree treeOf(Points points, Values x);

// The observations of positive weight, at ever coarser resolutions.
class BinnedRows {
 public:
  // Both must outlive it.
  BinnedRows(const Observations& data, const Tree& tree);

  // Visits, a chunk at a time, points that stand for bins no wider than `width`; or no wider than
  // `tolerated`, if that spares a pass over many rows.
  void visit(double width, double tolerated, PointsVisitor visitor) const;
  // The same all at once, with ties merged.
  Buffer<Point> distinct(double width, double tolerated) const;

  // The least width at which the points are at most so many.
  double widthFor(std::size_t points) const;

  double count() const { return count_; }
  double weight() const { return weight_; }
  // The typical distance between neighbouring distinct x.
  double spacing() const { return spacing_; }
  // The mean square of the noise, from neighbouring differences. A curve or correlation only lowers it.
  double minMeanSquare() const { return differences_ / weight_; }

 private:
  struct Level {
    double width = 0;
    Buffer<Point> points;
  };

  const Level* levelFor(double width, double tolerated) const;
  void visitRows(PointsVisitor visitor) const;
  Buffer<Point> mergeRows(double width) const;
  void measure();

  Observations data_;
  const Tree& tree_;
  double count_ = 0;
  double weight_ = 0;
  double spacing_ = 0;
  double differences_ = 0;
  // Each has at most two thirds of the points of the one before.
  std::array<Level, 48> levels_;
  std::size_t levelCount_ = 0;
};

}  // namespace kernreg
