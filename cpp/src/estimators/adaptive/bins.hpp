#pragma once

#include "data/observations.hpp"
#include "noise/sum_of_squares.hpp"
#include "noise/weight_model.hpp"
#include "numerics/extent.hpp"
#include "numerics/simd.hpp"

// Neighbouring rows are merged into bins, which are all that the later stages see.
namespace kernreg::adaptive {

// The scaled residual of the mean at one x, as a function of the line that it is taken from.
struct Residual {
  double y = 0;  // Each is the scale times: y less the bin's mean,
  double one = 0;
  double x = 0;  // and x less the bin's mean.

  // About the line of this slope that passes `miss` below the bin's mean.
  double about(double miss, double slope) const { return y + miss * one - slope * x; }
};

// Σ eᵢ² and Σ (eᵢ − eᵢ₋₁)² within a bin, one in each lane, for any smooth curve and without the rows.
class ResidualSums {
 public:
  void add(Residual own, Residual previous) {
    const Double2 y{own.y, own.y - previous.y};
    const Double2 one{own.one, own.one - previous.one};
    const Double2 x{own.x, own.x - previous.x};
    yy_ += y * y;
    y1_ += y * one;
    yx_ += y * x;
    ones_ += one * one;
    x1_ += x * one;
    xx_ += x * x;
  }

  Double2 about(double miss, double slope) const {
    const Double2 sums =
        yy_ + miss * (2 * y1_ + miss * ones_) + slope * (slope * xx_ - 2 * (yx_ + miss * x1_));
    return laneMax(sums, Double2{});
  }

  // Σ scale².
  double precision() const { return ones_[0]; }

 private:
  Double2 yy_{};
  Double2 y1_{};
  Double2 yx_{};
  Double2 ones_{};
  Double2 x1_{};
  Double2 xx_{};
};

// What a bin knows of the noise. Residuals are scaled to have the variance of a row of typical weight.
struct BinScatter {
  ResidualSums sums;
  Residual first;
  Residual last;
  double distinct = 0;       // Its distinct x, each counted by its reliability.
  noise::SumOfSquares ties;  // Of the rows about the means at their x.
};

struct Bins {
  // Every x from here on is the caller's times this power of two, so that its unit cannot overflow a square.
  double scale = 1;
  Column x;      // Weighted means, increasing.
  Column lastX;  // The greatest x in each.
  Column y;
  Column weight;       // In rows of average weight.
  Column givenWeight;  // The same before any robustness weights.
  Column precision;    // Of y if rows are independent, in rows of typical weight.
  Column rowsBefore;   // One entry more than there are bins.
  Buffer<BinScatter> scatter;
  double unitWeight = 1;        // The caller's weight that counts as 1.
  double averagePrecision = 1;  // Of a row of average weight.
  double weightOverPrecision =
      1;  // The mean of that ratio over the rows, and 1 if the weights are precisions.
  double distinctX = 0;
  double unevenness = 0;  // Of the steps between distinct x: 0 on a grid, about 1 at random.
  double range = 0;       // The length of x that the rows would fill at their usual density.
  double period = 0;      // Of the circle on which they lie. 0 on a line.
  Extent yExtent;         // Of the means at the distinct x, outliers and rows of next to no weight aside.

  int size() const { return static_cast<int>(x.size()); }
  double rows() const { return rowsBefore.back(); }
  double rowsIn(int bin) const { return rowsBefore[bin + 1] - rowsBefore[bin]; }
  // Of a curve that is given at the bins.
  double slopeOf(Values curve, int bin) const {
    const int left = std::max(bin - 1, 0);
    const int right = std::min(bin + 1, size() - 1);
    return left < right ? (curve[right] - curve[left]) / (x[right] - x[left]) : 0;
  }
  bool areOnCircle() const { return period > 0; }
  bool areMerged() const { return size() < distinctX; }
  // The share of the rows that lie before the bin's middle.
  double rank(int bin) const { return (rowsBefore[bin] + rowsBefore[bin + 1]) / (2 * rows()); }
};

// Bins one set of observations, which must outlive it. Rows of weight 0 are left out.
class Binner {
 public:
  explicit Binner(const Observations& data);

  double distinct() const { return static_cast<double>(x_.size()); }
  const noise::WeightModel& weightModel() const { return weightModel_; }
  // Makes about `count` bins, and never parts rows that share an x. `robustness`, if not empty, multiplies
  // each row's weight but not its precision.
  Bins merge(double count, Values robustness = {}) const;

 private:
  Observations data_;
  noise::WeightModel weightModel_;
  Column weightedX_;  // Empty unless some x has no weight.
  Values x_;
};

}  // namespace kernreg::adaptive
