#pragma once

#include <cstdint>

#include "kernreg/engine/sample.hpp"
#include "kernreg/engine/tree.hpp"

namespace kernreg {

// Rows that have been given their cells. `w` is null if there are no weights.
struct LocatedRows {
  std::size_t count;
  const std::uint32_t* cells;
  const double* x;
  const double* y;
  const double* w;
};

// The running moments and extents of numbered cells, which rows may reach in any order.
class CellSums {
 public:
  // Keeps at least `order` moments a cell.
  CellSums(std::span<const Frame> frames, int order);

  void add(const LocatedRows& rows, Response response);
  // Adds the sums of other rows, taken in the same frame.
  void add(std::size_t cell, Extent extent, std::span<const Pair> moments);

  // Each cell that this adds must be cleared before use.
  void resize(std::size_t cells) { records_.resize(cells * stride()); }
  void clear(std::size_t cell, Frame frame);

  int order() const { return order_; }
  bool isEmpty(std::size_t cell) const { return !(moments(cell)[0][0] > 0); }
  std::span<const Pair> moments(std::size_t cell) const {
    return {&records_[cell * stride() + 2], std::size_t(order_)};
  }
  double centre(std::size_t cell) const { return records_[cell * stride() + 1][0]; }
  Extent extent(std::size_t cell) const {
    return {records_[cell * stride()][0], -records_[cell * stride()][1]};
  }

 private:
  std::size_t stride() const { return order_ + 2; }

  int order_;
  // For each cell: the least (x, −x), then (centre, 1/halfWidth), then the moments.
  Buffer<Pair> records_;
};

}  // namespace kernreg
