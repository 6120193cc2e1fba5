#pragma once

#include <array>

#include "estimators/adaptive/local_polynomial.hpp"
#include "estimators/adaptive/model.hpp"
#include "numerics/extent.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {

// The model average at one of the bins.
struct Knot {
  int bin;
  double x;
  std::array<double, 4> derivatives;  // From the value up.
  double bandwidth;                   // The components' geometric mean, in x.
  double carry;                       // How far into a gap its slope is carried.
  double leveragePerWeight;
  double levelShare;    // Of the window's mean; the components share the rest.
  double disagreement;  // The variance among the components, of the derivative asked for.
};

// Where a location lies among the knots. Beyond the data, `left` and `right` are the same.
struct Place {
  int left;
  int right;
  double fraction;  // Of the way from left to right.
  double beyond;    // The signed distance outside the data.
};

// The bins from `first` to before `end`.
struct BinRange {
  int first;
  int end;
};

// A model's curve, or one of its derivatives, with every bandwidth multiplied by `adjust`. It is computed at
// knots and interpolated by cubics, so its value at a location does not depend on what else is asked for.
// It works in the bins' units of x. The model must outlive it.
class AveragedCurve {
 public:
  AveragedCurve(const Model& model, double adjust, int derivative);

  double at(double x) const { return at(locate(x)); }
  double at(const Place& place) const;
  double bandwidthAt(double x) const { return bandwidthAt(locate(x)); }
  double bandwidthAt(const Place& place) const;
  // The weight that a unit of weight at x has in the curve there.
  double leveragePerWeightAt(double x) const;
  // The sum of the rows' leverages.
  double df() const;
  // The variance of a new row of average weight.
  double rowVarianceAt(const Place& place) const;
  Column atBins() const;
  // Each bin's y less the curve.
  Column misses() const;
  // Each bin's weight in at(x).
  Column weightsAt(double x) const;

  const Model& model() const { return model_; }
  const Buffer<Knot>& knots() const { return knots_; }
  double adjust() const { return adjust_; }
  int derivative() const { return derivative_; }
  Place locate(double x) const;
  // Adds each bin's weights in a knot's derivatives of `order` and the next. Returns the bins that have any.
  BinRange addKnotWeights(const Knot& knot, int order, Double2* weights) const;

 private:
  // at(x) as a combination of two knots' derivatives of `order` and the next.
  struct Stencil {
    int order;
    Double2 left;
    Double2 right;
  };

  // A local fit's share in each of a knot's derivatives.
  using Shares = std::array<double, 4>;

  // Visits the local fits that make a knot.
  void forEachFit(const Knot& knot, FunctionRef<void(const LocalPolynomial&, const Shares&)> visit) const;
  std::vector<int> knotBins() const;
  Knot fitKnot(int bin, double levelShare = 0) const;
  Knot restrained(const Knot& knot) const;
  double bendPower(const Knot& left, const Knot& right, bool ofLeft) const;
  Stencil stencilAt(const Place& place) const;

  const Model& model_;
  double adjust_;
  int derivative_;
  Extent ofY_;  // Of the bins.
  Buffer<Knot> knots_;
  // Where the last look-up ended; they mostly come in order.
  mutable std::size_t hint_ = 0;
};

}  // namespace kernreg::adaptive
