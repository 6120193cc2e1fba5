#pragma once

#include <optional>

#include "kernreg/results.hpp"
#include "numerics/buffer.hpp"
#include "numerics/extent.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

struct Selection {
  enum class Limit { lower, upper };

  double bandwidth = 0;
  // The limit that it is on, if any.
  std::optional<Limit> limit = {};
  // The criterion at increasing bandwidths. Empty for a formula.
  Column bandwidths = {};
  Column criterion = {};

  // As the caller gets it, with a warning if it is on a limit.
  BandwidthSelection report() const;
};

struct Score {
  // Infinity rejects the bandwidth.
  double value = infinity;
  // What the criterion is not expected to fall below at any smaller bandwidth.
  double bound = -infinity;
};

// A bandwidth to score, and the widest bins of rows that may be merged: see BinnedRows::visit.
struct Trial {
  double h;
  double width;
  double tolerated;

  // For a Gaussian's sums, which need be no closer than the merged rows are.
  double tolerance() const { return width > 0 ? 1e-8 : 1e-12; }
};

struct SearchPlan {
  Extent limits;
  // The widest bins, per unit of h, while scanning and while refining.
  double scanWidth = 0;
  double fineWidth = 0;
  // Bins narrower than this are very many, so a refinement widens its own a few times to come near it.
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
