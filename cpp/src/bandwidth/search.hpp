#pragma once

#include <string>

#include "numerics/extent.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

struct Selection {
  double bandwidth = 0;
  // −1 or 1 if it is the least or the greatest that was allowed.
  int onLimit = 0;
  // The criterion at increasing bandwidths. Empty for a formula.
  Column bandwidths;
  Column criterion;
};

// Empty unless the selection is on a limit.
std::string warningOf(const Selection& selection);

struct Score {
  // Infinity rejects the bandwidth.
  double value = infinity;
  // What the criterion is not expected to fall below at any smaller bandwidth.
  double bound = -infinity;
};

// A bandwidth to score, and the widest runs of rows that may be merged: see Resolutions::visit.
struct Trial {
  double h;
  double width;
  double tolerated;

  // For a Gaussian's sums, which need be no closer than the merged rows are.
  double tolerance() const { return width > 0 ? 1e-8 : 1e-12; }
};

struct SearchPlan {
  Extent limits;
  // The widest runs, per unit of h, while scanning and while refining.
  double scanWidth = 0;
  double fineWidth = 0;
  // Runs narrower than this are very many, so a refinement widens its own a few times to come near it.
  double affordableWidth = 0;
  // Whether the criterion has many small minima, as when rows cross a window's edge one at a time.
  bool jagged = false;
  // The scan leaps where a step changes the criterion by less than `flat`, or lowers it to more than
  // `remote` above its bound.
  double flat = 0;
  double remote = infinity;
};

// Scans log h downwards, then refines each minimum that could be the lowest. The bandwidth is NaN if
// every one was rejected.
Selection minimiseCriterion(FunctionRef<Score(Trial)> criterion, const SearchPlan& plan);

}  // namespace kernreg
