#pragma once

#include <cstdint>

#include "data/sample.hpp"
#include "sums/tree.hpp"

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
  void add(std::size_t cell, Extent extent, std::span<const Mass> moments);

  // Each cell that this adds must be cleared before use.
  void resize(std::size_t cells);
  void clear(std::size_t cell, Frame frame);

  int order() const { return order_; }
  bool isEmpty(std::size_t cell) const { return !(moments(cell)[0].weight() > 0); }
  std::span<const Mass> moments(std::size_t cell) const {
    return {&moments_[cell * order_], std::size_t(order_)};
  }
  double centre(std::size_t cell) const { return places_[cell].centre; }
  Extent extent(std::size_t cell) const { return {places_[cell].minima[0], -places_[cell].minima[1]}; }

 private:
  struct Place {
    // Of x and of −x, so that one instruction keeps both ends.
    Double2 minima;
    double centre;
    double perUnit;
  };

  // With `Order` 0, the order is not known until it runs.
  template <int Order>
  void addRows(LocatedRows rows, Response response);

  int order_;
  Buffer<Place> places_;
  Buffer<Mass> moments_;
};

}  // namespace kernreg
