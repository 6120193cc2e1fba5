#pragma once

#include <vector>

#include "estimators/adaptive/candidates.hpp"
#include "estimators/adaptive/noise.hpp"

// Stage 5: each candidate gets a share of the curve, which varies along x with how well it does nearby.
namespace kernreg::adaptive {

// A candidate that has a share somewhere.
struct Member {
  int axis = 0;
  bool level = false;
  Column bandwidths;  // At each run, along its axis.
  Column shares;      // At evenly spaced ranks.

  // At any rank from 0 to 1, the members' shares sum to 1.
  double shareAt(double rank) const;
};

using Blend = std::vector<Member>;

Blend blendCandidates(const Design& design, const Candidates& candidates, const Noise& noise);

}  // namespace kernreg::adaptive
