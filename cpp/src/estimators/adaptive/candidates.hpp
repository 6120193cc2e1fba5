#pragma once

#include <vector>

#include "estimators/adaptive/design.hpp"

// The candidate curves, from a straight line down to near interpolation.
namespace kernreg::adaptive {

struct Candidate {
  int axis = 0;
  double span = 0;  // The bandwidth over the range of the axis.
  int degree = 0;
  Column bandwidths;  // At each bin, along the axis.
  Column fit;         // At each bin.
  Column leverage;    // Of each bin.
  double df = 0;      // Σ leverage.
};

using Candidates = std::vector<Candidate>;

// First the quintics of each axis in turn, widest first; then a few local lines; and last a constant.
Candidates fitCandidates(const Design& design, bool withLocalLines);

}  // namespace kernreg::adaptive
