#pragma once

#include <optional>

#include "data/sorted_sample.hpp"
#include "sums/partition.hpp"

namespace kernreg {

// Unsorted rows summed into cells in one pass: the quickest way to one curve with one bandwidth.
// The few rows outside the partition's bulk are sorted, and each of their x is a cell of its own.
class OnePass {
 public:
  // Nothing where sorting would be quicker. The sample must outlive the result.
  static std::optional<OnePass> over(const Sample& sample, const SumSpec& spec, const Windows& windows);

  // Good only for the summation and the windows that it was made for.
  const Tree& tree() const { return tree_; }

  // The rows that matter to some windows that the cells could not resolve, read a second time.
  SortedSample rowsFor(const SumSpec& spec, const Windows& windows) const;

 private:
  OnePass(const Sample& sample, Partition partition, Cells cells)
      : sample_(sample), partition_(std::move(partition)), tree_(std::move(cells)) {}

  const Sample& sample_;
  Partition partition_;
  Tree tree_;
};

}  // namespace kernreg
