#pragma once

#include <vector>

#include "estimators/adaptive/design.hpp"

// Stage 2: a ladder of candidate curves, from a straight line down to near interpolation.
namespace kernreg::adaptive {

struct Candidate {
  int axis = 0;
  double span = 0;
  bool level = false;          // A constant, not a quintic.
  double middleBandwidth = 0;  // In x, at the middle run.
  Column fit;                  // At each run.
  Column leverage;             // Of each run.
  double df = 0;               // Σ leverage.
};

using Candidates = std::vector<Candidate>;

// The spans of each axis in turn, widest first, and last a level line.
Candidates fitCandidates(const Design& design);

// What a candidate costs before the data are seen.
double priorCost(const Candidate& candidate);

inline ResidualSums residualSums(const Runs& runs, const Candidate& candidate, int run) {
  const Column& fit = candidate.fit;
  const double slope = run > 0 ? (fit[run] - fit[run - 1]) / (runs.x[run] - runs.x[run - 1]) : 0;
  const double miss = runs.y[run] - fit[run];
  return runs.scatter[run].residuals.about(miss, slope);
}

}  // namespace kernreg::adaptive
