#pragma once

#include <optional>

#include "multivariate/fit/local_estimator.hpp"
#include "multivariate/lattice/lattice.hpp"

namespace kernreg::multivariate {

// Says that a table of locations is a grid: column `across` runs fastest, over `width` values, then column
// `down`; every other column is held.
struct GridShape {
  int across = 0;
  int down = 1;
  std::size_t width = 0;
};

// A fine lattice errs far less, so it can answer beside a gap or a tight cluster. It costs more to read.
enum class Resolution { usual, fine };

struct LatticeAnswer {
  std::size_t location;
  const NormalEquations& equations;
  // For each continuous column: the basis is in v = (x − x₀)/unit, and the weighted mean of v² is given.
  Values units;
  Values meanSquares;
};

// Fits a fixed Gaussian window in up to three continuous columns from a lattice, at a cost that is the sum
// and not the product of the rows and the locations. It answers only where that is quicker than summing
// rows and as accurate, and only the `pending` locations. It leaves the others to the caller.
void fitByLattice(const Sample& sample, std::span<const Extent> extents, const Smoothing& smoothing,
                  const Table& locations, std::span<const bool> pending, const std::optional<GridShape>& grid,
                  Resolution resolution, FunctionRef<void(const LatticeAnswer&)> answer);

}  // namespace kernreg::multivariate
