#pragma once

#include <optional>

#include "kernreg/engine/fitting.hpp"
#include "kernreg/engine/partition.hpp"
#include "kernreg/engine/sample.hpp"

namespace kernreg {

// Unsorted rows summed into cells in one pass: the quickest way to one curve with one bandwidth.
class OnePass {
 public:
  // Nothing where sorting would be quicker. The sample must outlive the result.
  static std::optional<OnePass> over(const Sample& sample, const Summation& summation,
                                     const Windows& windows);

  // Good only for the summation and the windows that it was made for.
  const Tree& tree() const { return tree_; }

  // As forEachFit, but not in order: windows that the cells cannot resolve come last, from their rows.
  void forEachFit(const LocalModel& model, const Windows& windows, FitVisitor visit) const;

 private:
  OnePass(const Sample& sample, Partition partition);
  Cells sumCells();
  Sample rowsOf(std::span<const bool> wanted) const;

  const Sample& sample_;
  Partition partition_;
  // For each of the tree's points: its cell in the partition, and its total mass.
  Indices cellOf_;
  Buffer<Pair> masses_;
  Tree tree_;
};

}  // namespace kernreg
