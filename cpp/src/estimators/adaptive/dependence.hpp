#pragma once

#include "estimators/adaptive/candidates.hpp"

// Stage 3: is slow movement in the data part of the curve, or serially correlated noise?
namespace kernreg::adaptive {

struct Dependence {
  int pilot = 0;                // The candidate whose residuals are taken for the noise.
  double correlation = 0;       // Between the residuals at neighbouring distinct x.
  bool poolsTies = true;        // Whether the scatter of tied rows measures the same noise.
  bool structured = false;      // Whether neighbouring residuals are alike, whatever that is put down to.
  bool tiesShareNoise = false;  // Whether tied rows share noise though the sites are independent.
};

// Compares every candidate under independent noise and under AR(1) noise, by a penalised likelihood.
// `summarised` says that the sites stand in for the cells of a summary.
Dependence judgeDependence(const Design& design, const Candidates& candidates, bool allowCorrelation,
                           bool summarised);

// The greatest correlation that the noise of so many distinct x is taken to have.
double correlationLimit(double sites);

// The residual degrees of freedom that a fit of this leverage uses up; all of them if it interpolates.
double dfSpent(double leverage);

}  // namespace kernreg::adaptive
