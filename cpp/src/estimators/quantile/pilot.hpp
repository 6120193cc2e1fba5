#pragma once

#include "estimators/adaptive/model.hpp"
#include "estimators/quantile/atoms.hpp"

namespace kernreg::quantile_regression {

// The rows on the latent scale, and their default curve. Every level and bandwidth shares it.
struct Pilot {
  // The rows must outlive it.
  explicit Pilot(const Observations& observations);

  // The rows of positive weight, by increasing y.
  Indices order;
  // A power of two near the range of most of y, which a wild value may have left far below 1.
  double unit;
  // By row, in that unit.
  Column y;
  Observations rows;
  Atoms atoms;
  // By row.
  Column latent;
  // Of y with its wild values clipped, so that they have as little say here as they have in a quantile.
  adaptive::Model model;
};

}  // namespace kernreg::quantile_regression
