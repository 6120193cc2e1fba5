#pragma once

#include "data/mass.hpp"
#include "numerics/buffer.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/simd.hpp"

// The cubic smoothing spline is the posterior mean of an integrated Brownian motion seen through noise
// (Wahba 1978), so two information filters give it in O(n). Reinsch's banded system does too, but it divides
// by the gaps in x, and loses every digit when some are tiny, as among 100,000 random x.
namespace kernreg {

// What some rows say of the curve's value f and slope g at one place: the quadratic
// a f² + 2b fg + c g² − 2 (forValue f + forSlope g). Its determinant and its minimum are carried, not
// recomputed, since recomputing them would cancel.
template <class T>
struct InformationState {
  T a{};
  T b{};
  T c{};
  T forValue{};
  T forSlope{};
  T determinant{};
  // The minimising f and g, times the determinant.
  T value{};
  T slope{};

  void observe(T weight, T weightedY) {
    a += weight;
    forValue += weightedY;
    determinant += weight * c;
    value += weightedY * c;
    slope += weight * forSlope - weightedY * b;
  }
};

// Places in increasing order, with (Σw, Σwy) at each. Lengths are in units of `range`.
struct SplinePoints {
  Values x;
  std::span<const Mass> masses;
  double range;
};

// Gives `visit` each point's index and what all the *other* points say of the curve there.
void filterSpline(const SplinePoints& points, double lambda,
                  FunctionRef<void(std::size_t, const InformationState<double>&)> visit);

}  // namespace kernreg
