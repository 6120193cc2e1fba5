#include "kernreg/adaptive/candidates.hpp"

#include <cmath>

#include "kernreg/adaptive/constants.hpp"
#include "kernreg/adaptive/local_quintic.hpp"

namespace kernreg::adaptive {
namespace {

// The weighted variance of the runs' y, and what their least-squares line leaves of it.
struct Variation {
  double total;
  double aboutLine;
};

Variation variationOf(const Runs& runs) {
  Offset mean{0, 0};
  for (int run = 0; run < runs.size(); ++run) {
    mean.x += runs.weight[run] / runs.rows() * (runs.x[run] - runs.x[0]);
    mean.y += runs.weight[run] / runs.rows() * runs.y[run];
  }
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (int run = 0; run < runs.size(); ++run) {
    const Offset offset{runs.x[run] - runs.x[0] - mean.x, runs.y[run] - mean.y};
    xx += runs.weight[run] * offset.x * offset.x;
    xy += runs.weight[run] * offset.x * offset.y;
    yy += runs.weight[run] * offset.y * offset.y;
  }
  return {yy / runs.rows(), (yy - (xx > 0 ? xy / xx * xy : 0)) / runs.rows()};
}

// A first idea of the noise variance, from how far each run is from the line through its neighbours
// (Gasser, Sroka and Jennen-Steinmetz 1986).
double roughVariance(const Runs& runs) {
  double sum = 0;
  for (int run = 1; run + 1 < runs.size(); ++run) {
    const double right = (runs.x[run] - runs.x[run - 1]) / (runs.x[run + 1] - runs.x[run - 1]);
    const double left = 1 - right;
    const double miss = runs.y[run] - left * runs.y[run - 1] - right * runs.y[run + 1];
    sum += square(miss) / (1 / runs.weight[run] + square(left) / runs.weight[run - 1] +
                           square(right) / runs.weight[run + 1]);
  }
  return sum / std::max(1, runs.size() - 2);
}

// The farthest run that is close enough to `node` for the fit to be interpolated between them.
int nextNode(const Axis& axis, const Column& bandwidths, int node) {
  const Column& position = axis.position;
  const int last = static_cast<int>(position.size()) - 1;
  // Leverage climbs steeply towards the ends.
  const bool nearEnd = node == 0 || position[last] - position[node] < bandwidths[node];
  const double spacing = nearEnd ? nodeSpacing / 2 : nodeSpacing;
  const double farthest = std::min(spacing * bandwidths[node], axis.range / 5.9);
  int next = node + 1;
  while (next < last &&
         position[next + 1] - position[node] <= std::min(farthest, spacing * bandwidths[next + 1])) {
    ++next;
  }
  return next;
}

Candidate fitCandidate(const Design& design, int axisIndex, double span) {
  const Runs& runs = design.runs;
  const Axis& axis = design.axes[axisIndex];
  const Column bandwidths = bandwidthsFor(runs, axis, span);
  const int middle = runs.size() / 2;
  Candidate candidate{axisIndex, span, bandwidths[middle] * axis.stretch(runs.x[middle]), Column(runs.size()),
                      Column(runs.size())};

  struct Node {
    int run;
    double value;
    double slope;
    double leverage;
  };
  Node left{};
  for (int run = 0; run < runs.size(); run = nextNode(axis, bandwidths, run)) {
    const LocalQuintic fit(runs, axis, run, bandwidths[run], design.stiffness);
    const Node right{run, fit.value(), fit.slopeAlongAxis(), fit.leveragePerWeight()};
    candidate.fit[run] = right.value;
    candidate.leverage[run] = right.leverage * runs.weight[run];

    // Hermite's cubic: the chord, bent to meet both slopes.
    const double width = axis.position[run] - axis.position[left.run];
    const double rise = right.value - left.value;
    for (int i = left.run + 1; i < run; ++i) {
      const double u = (axis.position[i] - axis.position[left.run]) / width;
      const double bend = (1 - u) * (left.slope * width - rise) - u * (right.slope * width - rise);
      candidate.fit[i] = left.value + u * (rise + (1 - u) * bend);
      candidate.leverage[i] = std::min(1.0, runs.weight[i] * ((1 - u) * left.leverage + u * right.leverage));
    }
    left = right;
  }
  for (const double leverage : candidate.leverage) candidate.freedom += leverage;
  return candidate;
}

}  // namespace

Design::Design(Runs merged) : runs(std::move(merged)) {
  axes[0] = linearAxis(runs);
  if (auto logarithmic = logarithmicAxis(runs)) axes[axisCount++] = std::move(*logarithmic);

  // A ridge is the noise variance over a coefficient's prior variance, so it fades as their ratio does.
  const Variation variation = variationOf(runs);
  varianceOfY = variation.total;
  const double noise = roughVariance(runs);
  if (variation.aboutLine > 1e-12 * variation.total && noise < stiffRatio * variation.aboutLine) {
    stiffness = std::max(leastStiffness, noise / (stiffRatio * variation.aboutLine));
  }
}

Candidates fitCandidates(const Design& design) {
  const Runs& runs = design.runs;
  // Only the means of many tied rows are worth interpolating, and merged runs would be refined first.
  const bool replicated = runs.rows() >= 2 * runs.sites;
  const double mostFreedom = runs.size() * (runs.merged() ? 0.4 : replicated ? 0.9999 : 0.85);
  Candidates candidates;
  for (int axis = 0; axis < design.axisCount; ++axis) {
    for (double span = widestSpan; span * runs.size() > 0.5; span *= spanRatio) {
      candidates.push_back(fitCandidate(design, axis, span));
      if (candidates.back().freedom > mostFreedom) break;
    }
  }
  return candidates;
}

}  // namespace kernreg::adaptive
