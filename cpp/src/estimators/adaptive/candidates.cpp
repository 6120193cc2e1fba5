#include "estimators/adaptive/candidates.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/local_quintic.hpp"

namespace kernreg::adaptive {
namespace {

// The farthest run that is close enough to `node` for the fit to be interpolated between them.
int nextNode(const Axis& axis, const Column& bandwidths, int node) {
  const Column& position = axis.position;
  const int last = static_cast<int>(position.size()) - 1;
  // Leverage climbs steeply towards the ends.
  const bool nearEnd = node == 0 || position[last] - position[node] < bandwidths[node];
  const double spacing = nearEnd ? nodeSpacing / 2 : nodeSpacing;
  const double farthest = std::min(spacing * bandwidths[node], axis.scaleAt(node) / minNodes);
  int next = node + 1;
  while (next < last &&
         position[next + 1] - position[node] <= std::min(farthest, spacing * bandwidths[next + 1])) {
    ++next;
  }
  return next;
}

Candidate fitCandidate(const Design& design, int axisIndex, double span, bool level) {
  const Runs& runs = design.runs;
  const Axis& axis = design.axes[axisIndex];
  const Column bandwidths = bandwidthsFor(runs, axis, span);
  const int middle = runs.size() / 2;
  Candidate candidate{
      axisIndex,          span, level, bandwidths[middle] * axis.stretch(runs.x[middle]), Column(runs.size()),
      Column(runs.size())};

  struct Node {
    int run;
    double value;
    double slope;
    double leverage;
  };
  Node left{};
  for (int run = 0; run < runs.size(); run = nextNode(axis, bandwidths, run)) {
    const LocalQuintic fit(design, axis, run, bandwidths[run], level);
    const Node right{run, fit.value(), fit.slopeAlongAxis(), fit.leveragePerWeight()};
    candidate.fit[run] = right.value;
    candidate.leverage[run] = right.leverage * design.fitWeight[run];

    // Hermite's cubic: the chord, bent to meet both slopes.
    const double width = axis.position[run] - axis.position[left.run];
    const double rise = right.value - left.value;
    for (int i = left.run + 1; i < run; ++i) {
      const double u = (axis.position[i] - axis.position[left.run]) / width;
      const double bend = (1 - u) * (left.slope * width - rise) - u * (right.slope * width - rise);
      candidate.fit[i] = left.value + u * (rise + (1 - u) * bend);
      candidate.leverage[i] = std::min(1.0, design.fitWeight[i] * mix(left.leverage, right.leverage, u));
    }
    left = right;
  }
  for (const double leverage : candidate.leverage) candidate.df += leverage;
  return candidate;
}

}  // namespace

double priorCost(const Candidate& candidate) {
  if (candidate.level) return levelCost;
  const double distance = std::log(candidate.df / usualDf) / dfPriorWidth;
  return dfPriorCost * std::log(1 + square(distance)) - (candidate.span == widestSpan ? lineCredit : 0);
}

Candidates fitCandidates(const Design& design) {
  const Runs& runs = design.runs;
  // Only the means of many tied rows are worth interpolating, and merged runs would be refined first.
  const bool replicated = runs.rows() >= 2 * runs.sites;
  const double maxDf = runs.size() * (runs.merged() ? 0.4 : replicated ? 0.9999 : 0.85);
  // Narrow windows cost the most, and are much the same on either axis.
  const std::array limits{maxDf, runs.merged() ? maxDfPerRun / 2 * runs.size() : maxDf};
  Candidates candidates;
  for (int axis = 0; axis < design.axisCount; ++axis) {
    for (double span = widestSpan; span * runs.size() > 0.5; span *= spanRatio) {
      candidates.push_back(fitCandidate(design, axis, span, false));
      if (candidates.back().df > limits[axis]) break;
    }
  }
  if (runs.rows() >= minRowsForLevel) candidates.push_back(fitCandidate(design, 0, widestSpan, true));
  return candidates;
}

}  // namespace kernreg::adaptive
