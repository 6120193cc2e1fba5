#include "wrappers/monotone/projection.hpp"

#include <algorithm>
#include <cmath>

// The weighted sum of f − g up to each step between nodes is its multiplier Λ. It takes Λ / c off the step's
// rise, c being the weight of that rise, unless this would leave less than none. For a given set of level
// steps Λ solves a tridiagonal system. Its matrix is an M-matrix, so levelling more steps only raises Λ, and
// it is enough to level those that would fall, and solve again, until there are none (Howard's policy
// iteration).
namespace kernreg::monotone {
namespace {

// The inverses of the weights of each node's value and of each step's rise.
struct Compliance {
  explicit Compliance(const Nodes& nodes) : ofValue(nodes.x.size()), ofRise(nodes.x.size() - 1) {
    const Values x = nodes.x;
    const double range = x.back() - x.front();
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double width = (x[std::min(i + 1, x.size() - 1)] - x[i > 0 ? i - 1 : 0]) / 2;
      ofValue[i] = range / width / nodes.precision[i];
    }
    for (std::size_t i = 0; i < ofRise.size(); ++i) {
      const double length = mix(nodes.length[i], nodes.length[i + 1], 0.5);
      const double precision = mix(nodes.precision[i], nodes.precision[i + 1], 0.5);
      ofRise[i] = range / length * ((x[i + 1] - x[i]) / length) / precision;
    }
  }

  Column ofValue;
  Column ofRise;
};

// By Thomas's algorithm. Each pivot is kept as its excess over the next node's term, so nothing cancels.
Column multipliersFor(const Compliance& compliance, Values f, const Buffer<bool>& isLevel) {
  const std::size_t steps = isLevel.size();
  Column pivots(steps);
  Column multipliers(steps);
  double excess = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    const double coupling = compliance.ofValue[i];
    multipliers[i] = isLevel[i] ? f[i] - f[i + 1] : 0;
    if (i > 0) multipliers[i] += coupling / pivots[i - 1] * multipliers[i - 1];
    excess = coupling * (i > 0 ? excess / pivots[i - 1] : 1) + (isLevel[i] ? 0 : compliance.ofRise[i]);
    pivots[i] = excess + compliance.ofValue[i + 1];
  }
  double next = 0;
  for (std::size_t i = steps; i-- > 0;)
    next = multipliers[i] = (multipliers[i] + compliance.ofValue[i + 1] * next) / pivots[i];
  return multipliers;
}

}  // namespace

Column project(const Nodes& nodes, Values f) {
  const Compliance compliance(nodes);
  const std::size_t steps = f.size() - 1;
  Buffer<bool> isLevel(steps, false);
  Column multipliers(steps, 0.0);
  const auto rise = [&](std::size_t i) { return f[i + 1] - f[i] - multipliers[i] * compliance.ofRise[i]; };
  while (true) {
    bool levelledMore = false;
    for (std::size_t i = 0; i < steps; ++i) {
      if (!isLevel[i] && rise(i) < 0) isLevel[i] = levelledMore = true;
    }
    if (!levelledMore) break;
    multipliers = multipliersFor(compliance, f, isLevel);
  }

  Column g(f.size());
  g[0] = f[0] - multipliers[0] * compliance.ofValue[0];
  for (std::size_t i = 0; i < steps; ++i) g[i + 1] = g[i] + (isLevel[i] ? 0 : rise(i));
  return g;
}

}  // namespace kernreg::monotone
