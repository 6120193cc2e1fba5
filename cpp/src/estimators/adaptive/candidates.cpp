#include "estimators/adaptive/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/local_polynomial.hpp"

namespace kernreg::adaptive {
namespace {

std::vector<int> knotsFor(const Axis& axis, const Column& bandwidths) {
  const Column& position = axis.position;
  Column spacings(position.size());
  for (int bin = 0; bin < static_cast<int>(position.size()); ++bin) {
    // Leverage climbs steeply towards the ends.
    const double toEnd = std::min(position[bin] - position.front(), position.back() - position[bin]);
    const double length = std::min(bandwidths[bin], (bandwidths[bin] + toEnd) / 2);
    spacings[bin] = std::min(knotSpacing * length, axis.scaleAt(bin) / minKnots);
  }
  return placeKnots(position, spacings);
}

Candidate fitCandidate(const Design& design, int axisIndex, double span, int degree) {
  const Bins& bins = design.bins;
  const Axis& axis = design.axes[axisIndex];
  Candidate candidate{
      axisIndex,          span, degree, bandwidthsFor(bins, axis, span, degree), Column(bins.size()),
      Column(bins.size())};
  const Column& bandwidths = candidate.bandwidths;

  struct Knot {
    int bin;
    double value;
    double slope;
    double leverage;
  };
  Knot left{};
  for (const int bin : knotsFor(axis, bandwidths)) {
    const LocalPolynomial fit(design, axis, bin, bandwidths[bin], degree);
    const Knot right{bin, fit.value(), fit.slopeAlongAxis(), fit.leveragePerWeight()};
    candidate.fit[bin] = right.value;
    candidate.leverage[bin] = std::min(1.0, right.leverage * design.fitWeight[bin]);

    // Hermite's cubic: the chord, bent to meet both slopes.
    const double width = axis.position[bin] - axis.position[left.bin];
    const double rise = right.value - left.value;
    for (int i = left.bin + 1; i < bin; ++i) {
      const double u = (axis.position[i] - axis.position[left.bin]) / width;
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

Candidates fitCandidates(const Design& design, bool withLocalLines) {
  const Bins& bins = design.bins;
  Candidates candidates;
  for (int axis = 0; axis < static_cast<int>(design.axes.size()); ++axis) {
    // Merged bins are refined before a curve comes near them. Narrow windows cost the most, and are much the
    // same on either axis.
    const double ofMerged = axis == 0 ? 2 * maxDfPerBin : maxDfPerBin / 2;
    // Only the means of tied rows are worth interpolating.
    const double maxDf =
        bins.areMerged() ? ofMerged * bins.size() : std::min(bins.size() - 1e-3, 0.85 * bins.rows());
    // The last span is an eighth of a bin.
    for (double span = maxSpan; 8 * span * bins.size() > 1; span /= std::numbers::sqrt2) {
      const bool isLevel = bins.areOnCircle() && span * bins.range > maxTurnSpan * bins.period;
      if (isLevel && span < maxSpan) continue;
      candidates.push_back(fitCandidate(design, axis, span, maxDegree));
      if (candidates.back().df > maxDf) break;
    }
  }
  // Real curves are rougher than polynomials, and in few noisy rows local lines often do better.
  for (int axis = 0; withLocalLines && axis < static_cast<int>(design.axes.size()); ++axis) {
    for (const double divisor : {8, 16, 32, 64})
      candidates.push_back(fitCandidate(design, axis, maxSpan / divisor, 1));
  }
  candidates.push_back(fitCandidate(design, 0, maxSpan, 0));
  return candidates;
}

}  // namespace kernreg::adaptive
