#pragma once

#include <cstdint>
#include <optional>

#include "kernreg/engine/local_sums.hpp"
#include "kernreg/engine/sample.hpp"

namespace kernreg {

// Cells laid along x before any row is read, such that their moments give some windows' sums exactly.
class Partition {
 public:
  // For windows of one width. Nothing if there would be so many cells that sorting the rows is quicker.
  static std::optional<Partition> plan(const Summation& summation, const Windows& windows,
                                       const Sample& sample);

  std::size_t size() const { return frames_.size(); }
  Frame frame(std::size_t cell) const { return frames_[cell]; }
  // How many moments each cell needs.
  int order() const { return order_; }

  // Each x's cell, and its position t there. The outputs have room for one more.
  void locate(Values x, std::uint32_t* cells, double* positions) const;

 private:
  Partition(Extent extent, double width, int order);
  Partition(Extent extent, Values breaks, int order);

  Extent extent_;
  int order_;
  Buffer<Frame> frames_;
  // Even cells, or else even slots that say which breaks to search, per unit of x.
  double perUnit_;

  // Where uneven cells end, and their frames' reciprocal half-widths.
  Column ends_;
  Column scales_;
  Indices firstCell_;
};

}  // namespace kernreg
