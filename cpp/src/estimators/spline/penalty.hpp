#pragma once

#include "data/sorted_sample.hpp"
#include "estimators/spline/filter.hpp"

// Choosing a spline's penalty. Here λ is for x in units of its range.
namespace kernreg {

// Within these the filter cannot overflow. Past them the spline is its limit to the last digit.
inline constexpr double minLambda = 1e-90;
inline constexpr double maxLambda = 1e30;

// Sums over the points of one fit.
struct SplineTotals {
  double squares = 0;  // Σ w (y − f)², the points' own scatter aside
  double df = 0;       // the trace of the smoother
  Extent swing;        // of the curve between tight clusters; only a search measures it

  // `others` is what the other points say at a point of this mass.
  void add(Mass mass, const InformationState<double>& others);
};

// The observations about which the residual variance is judged.
struct SplineNoise {
  SplineNoise(const SortedSample& sample, std::span<const Mass> masses);

  // Takes note that the points have been merged into a `number` of knots, about which they scatter by this
  // much.
  void setKnots(double number, double scatterAboutKnots);

  double variance(const SplineTotals& totals) const {
    return (scatter + totals.squares) / (count - totals.df);
  }
  // GCV, raised for a curve that swings out of the range of y.
  double score(const SplineTotals& totals) const;

  Extent yExtent;
  double count = 0;
  double scatter = 0;  // of the rows about their points
  double weight = 0;
  double knots = 0;  // points of positive weight
};

// The λ whose smoother has this trace, which lies between 2 and the number of knots.
double lambdaForDf(const SplinePoints& points, double df);

// The λ of least generalised cross-validation (Craven and Wahba 1979).
double lambdaByGcv(const SplinePoints& points, const SplineNoise& noise);

}  // namespace kernreg
