#pragma once

#include <cstdint>
#include <optional>

#include "data/sample.hpp"
#include "sums/local_sums.hpp"

namespace kernreg {

// Cells laid along x before any row is read, such that their moments give some windows' sums exactly.
// They span the *bulk* of the rows. The first cell and the last only catch whatever lies outside it.
class Partition {
 public:
  // For windows of one width. Nothing if there would be so many cells that sorting the rows is quicker.
  static std::optional<Partition> plan(const SumSpec& spec, const Windows& windows, const Sample& sample);

  std::size_t size() const { return frames_.size(); }
  std::span<const Frame> frames() const { return frames_; }
  // How many moments each cell needs.
  int order() const { return order_; }

  // Writes each x's cell.
  void locate(Values x, std::uint32_t* cells) const;

 private:
  Partition(Extent bulk, double width, int order);
  Partition(Extent bulk, Values breaks, int order);
  std::int32_t slotOf(double x) const;

  int order_;
  Buffer<Frame> frames_;
  // Even slots across an extent. They are the cells, or else say which of the cells to search.
  Extent slotted_;
  double slotsPerUnit_;
  Indices firstCell_;
  Column cellEnds_;
};

}  // namespace kernreg
