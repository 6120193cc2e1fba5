#pragma once

#include <cstddef>
#include <cstdint>

#include "data/sorted_sample.hpp"

namespace kernreg {

// A view of rows in order of x, whose weights may be other than the sample's. A row may stand for several.
struct Observations {
  // By point. Point p holds rows firstRow[p] to firstRow[p + 1] − 1, or one each if that is empty.
  Values x;
  std::span<const std::uint32_t> firstRow;

  // By row. The last three are empty if every row stands for one of weight 1.
  Values y;
  Values weights;  // Of all that it stands for, on any scale.
  Values counts;   // How many it stands for.
  Values scatter;  // Their Σ w (y − ȳ)².
  // Each row's cluster, numbered from 0. Empty if there are none.
  std::span<const std::uint32_t> clusters = {};
  // As in SortedSample.
  double varianceFactor = 1;
  std::optional<SharedNoise> sharedNoise = {};
  // Of the circle on which x lies within one turn. 0 on a line.
  double period = 0;

  std::size_t points() const { return x.size(); }
  std::size_t rows() const { return y.size(); }
  std::size_t first(std::size_t point) const { return firstRow.empty() ? point : firstRow[point]; }
  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }
  double count(std::size_t row) const { return counts.empty() ? 1 : std::max(1.0, counts[row]); }
};

inline Observations observationsOf(const SortedSample& sample) {
  Observations rows{sample.x,        sample.firstRow,       sample.y,
                    sample.w,        sample.frequencies(),  sample.scatter,
                    sample.clusters, sample.varianceFactor, sample.sharedNoise};
  if (sample.circle) rows.period = sample.circle->period;
  return rows;
}

}  // namespace kernreg
