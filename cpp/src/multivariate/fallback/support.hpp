#pragma once

#include "multivariate/linear/linear_fit.hpp"

// How far a flexible fit can be trusted away from its rows: 1 among them, falling smoothly to 0.
namespace kernreg {

// Along one column.
class ColumnSupport {
 public:
  // The fit itself looks so far at the low end and at the high. `counts` may be empty.
  ColumnSupport(Values x, Values counts, double scaleBelow, double scaleAbove);

  double trustAt(double x) const;

 private:
  Extent extent_;
  double reachBelow_;
  double reachAbove_;
};

// Along every column, and in the corners between them that the rows leave empty.
class Support {
 public:
  // `scales` has the fit's own length scale for each of the first columns of x. The others are ignored.
  Support(const Table& x, Values weights, bool frequency, Values scales);

  Column trustAt(const Table& locations) const;

 private:
  std::vector<int> columns_;
  std::vector<ColumnSupport> supports_;
  LinearDesign design_;
  Table inverse_;  // of the design's cross-products
  double maxLeverage_;
};

}  // namespace kernreg
