#pragma once

#include <memory>
#include <vector>

#include "estimators/prepared_sample.hpp"

namespace kernreg::breaks {

// A sample cut at some x. The pieces know what the whole of it says of their noise.
struct Pieces {
  struct Key {
    // Increasing. A row at one belongs to its right.
    std::vector<double> cuts;
    int robustPasses;
    Correlation correlation;

    bool operator==(const Key&) const = default;
  };

  Pieces(const SortedSample& whole, const Key& key);

  // One more than there are cuts. A piece with no row of positive weight is null.
  std::vector<std::unique_ptr<PreparedSample>> samples;
  // Each piece's first point in the whole, and last the number of points.
  std::vector<std::size_t> firstPoint;
};

}  // namespace kernreg::breaks
