#pragma once

#include "summary/cell_record.hpp"
#include "sums/cell_sums.hpp"

namespace kernreg {

inline constexpr std::size_t maxSummaryCells = 250'000;

// The cells that rows have reached, wherever on the axis they lie. An addition that fails changes nothing.
class SparseCells {
 public:
  explicit SparseCells(CellGrid grid) : grid_(grid), perCell_(1 / grid.resolution) { reserve(64); }

  // Leaves out rows with a NaN or of weight 0. `w` may be empty.
  void add(Column x, Column y, Column w);
  void add(std::span<const CellRecord> records);

  // In order of x.
  Buffer<CellRecord> records() const;
  CellGrid grid() const { return grid_; }
  std::size_t size() const { return size_; }
  double rows() const { return rows_; }

 private:
  struct Slot {
    double centre;
    std::uint32_t cell;
  };
  static constexpr std::uint32_t vacant = UINT32_MAX;

  Slot& slotOf(double centre);
  void fillSlots();
  // The cell of each x. One that is new takes its first row's y as its reference.
  Indices locate(Values x, Values y, Extent extent);
  void locateNearby(Values x, Values y, Extent numbers, Indices& cells);
  std::uint32_t cellOf(double x, double reference);
  std::uint32_t open(double x, double reference);
  // Makes room for this many cells, and keeps the first `size_`.
  void reserve(std::size_t capacity);

  CellGrid grid_;
  double perCell_;
  std::size_t size_ = 0;
  double rows_ = 0;
  CellSums sums_{{}, summaryOrder};
  Buffer<Tally> tallies_;
  // A hash table by centre, at most a quarter full.
  Buffer<Slot> slots_;
};

}  // namespace kernreg
