#pragma once

#include <cstddef>
#include <span>

#include "numerics/function_ref.hpp"

namespace kernreg {

// The rows that share an x and a label. Without `effects`, every row has the label 0. y is measured from the
// first row's, and weights are multiples of its weight.
struct LabelledRows {
  double x;
  double y;
  double weight;
  std::size_t label;
};

// All the rows at one x.
using Point = std::span<const LabelledRows>;

inline LabelledRows pooled(Point point) {
  LabelledRows all = point.front();
  for (const LabelledRows& rows : point.subspan(1)) {
    all.weight += rows.weight;
    all.y += (rows.y - all.y) * (rows.weight / all.weight);
  }
  return all;
}

// `rows` are in order of x.
inline void forEachPoint(std::span<const LabelledRows> rows, FunctionRef<void(Point)> visit) {
  while (!rows.empty()) {
    std::size_t size = 1;
    while (size < rows.size() && rows[size].x == rows[0].x) ++size;
    visit(rows.first(size));
    rows = rows.subspan(size);
  }
}

}  // namespace kernreg
