#pragma once

#include <vector>

#include "data/observations.hpp"
#include "numerics/extent.hpp"

namespace kernreg::quantile_regression {

// The values that y takes again and again, as counts and exact zeros do. A quantile of such a y moves in
// steps, which no smoother can follow. So each of these atoms is spread evenly over a cell of a *latent*
// scale, whose quantiles are smooth, and mapped back afterwards. It is the jittering of Machado and Santos
// Silva (2005), with nothing left to chance.
class Atoms {
 public:
  // `order` lists the rows of positive weight by increasing y.
  Atoms(const Observations& rows, std::span<const std::uint32_t> order);

  // For an atom, the middle of its cell.
  double toLatent(double y) const;
  // The cell that holds a latent value; outside any, that value alone.
  Extent cellAt(double latent) const;
  double fromLatent(double latent) const;
  // Its mean over latent ± reach, so that steps show only where the data can place them.
  double fromLatent(double latent, double reach) const;

 private:
  struct Atom {
    double y;
    Extent cell;
    // What is added to any y from here to the next atom.
    double shift;
  };

  // How many cells start at or before it.
  std::size_t cellsUpTo(double latent) const;
  double meanOver(Extent latent) const;

  std::vector<Atom> atoms_;
  // Whether the least and the greatest y are atoms, and so take all that lies beyond them.
  bool hasFloor_ = false;
  bool hasCeiling_ = false;
};

}  // namespace kernreg::quantile_regression
