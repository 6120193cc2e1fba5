#pragma once

#include <array>

#include "estimators/adaptive/local_quintic.hpp"
#include "estimators/adaptive/model.hpp"
#include "numerics/extent.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {

// The blend at one of the runs.
struct Knot {
  int run;
  double x;
  std::array<double, 4> derivatives;  // From the value up.
  double bandwidth;                   // The members' geometric mean, in x.
  double carry;                       // How far into a gap its slope is carried.
  double leveragePerWeight;
  double levelShare;    // Of the window's mean; the members share the rest.
  double disagreement;  // The variance among the members, of the derivative asked for.
};

// Where a location lies among the knots. Beyond the data, `left` and `right` are the same.
struct Place {
  int left;
  int right;
  double fraction;  // Of the way from left to right.
  double beyond;    // The signed distance outside the data.
};

// The runs from `first` to before `end`.
struct RunRange {
  int first;
  int end;
};

// A model's curve, or one of its derivatives, with every bandwidth multiplied by `adjust`. It is computed at
// knots and interpolated by cubics, so its value at a location does not depend on what else is asked for.
// It works in the runs' units of x. The model must outlive it.
class BlendedCurve {
 public:
  // Leverages cost a second solve of each local fit, and are 0 without it.
  BlendedCurve(const Model& model, double adjust, int derivative, bool withLeverage = true);

  double at(double x) const { return at(locate(x)); }
  double at(const Place& place) const;
  double bandwidthAt(double x) const { return bandwidthAt(locate(x)); }
  double bandwidthAt(const Place& place) const;
  // The weight that a unit of weight at x has in the curve there.
  double leveragePerWeightAt(double x) const;
  Column atRuns() const;
  // Each run's weight in at(x).
  Column weightsAt(double x) const;

  const Model& model() const { return model_; }
  const Buffer<Knot>& knots() const { return knots_; }
  double adjust() const { return adjust_; }
  int derivative() const { return derivative_; }
  Place locate(double x) const;
  // Adds each run's weights in a knot's derivatives of `order` and the next. Returns the runs that have any.
  RunRange addKnotWeights(const Knot& knot, int order, Double2* weights) const;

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
  void forEachFit(const Knot& knot, FunctionRef<void(const LocalQuintic&, const Shares&)> visit) const;
  Knot fitKnot(int run, double levelShare = 0) const;
  Knot restrained(const Knot& knot) const;
  double bendPower(const Knot& left, const Knot& right, bool ofLeft) const;
  Stencil stencilAt(const Place& place) const;

  const Model& model_;
  double adjust_;
  int derivative_;
  bool withLeverage_;
  Extent ofY_;  // Of the runs.
  Buffer<Knot> knots_;
};

}  // namespace kernreg::adaptive
