#pragma once

#include <vector>

#include "data/pooling.hpp"
#include "wrappers/breaks/trend_model.hpp"

namespace kernreg::breaks {

// The points pooled into a few hundred bins, in which jumps are sought. x runs from 0 to 1.
struct Series {
  // `points` are weighted by their precision. `edges` holds the first point of each piece, and last the
  // number of points. No bin straddles two pieces, and one starts at the point `split`.
  Series(const PooledPoints& points, const std::vector<std::size_t>& edges, std::size_t split = 0);

  // Whether the step into a bin is far beyond both the noise and the `reach` steps on either side of it.
  bool standsOut(std::size_t bin, std::size_t reach) const;

  std::size_t size() const { return bins.size(); }

  // Their variances come from differences between neighbours, and no jump or outlier inflates them.
  Buffer<Observation> bins;
  // The sum of their precisions.
  double precision = 0;
  // Of each bin, and of each piece. Both have one more entry, for the end.
  std::vector<std::size_t> firstPoint;
  std::vector<std::size_t> firstBin;
};

}  // namespace kernreg::breaks
