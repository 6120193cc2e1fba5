#pragma once

#include <array>

#include "data/pooling.hpp"
#include "kernreg/options.hpp"

// A cubic B-spline on [0, 1] whose coefficients rise by exp(βⱼ), with a penalty on the differences of β (Pya
// and Wood 2015). So it increases, and may be as good as level over one stretch and steep over the next.
namespace kernreg::monotone {

inline constexpr int splineTerms = 28;

// The first coefficient, and then the logarithm of each rise.
using Parameters = std::array<double, splineTerms>;

// The curve is the mean that has `sign` times the spline as its link.
struct Link {
  Family family;
  double sign;

  double mean(double spline) const;
  // Its derivative with respect to the spline, from the mean.
  double slope(double mean) const;
  // The spline's value at a mean, which is first moved off the ends of the family's range.
  double spline(double mean) const;
};

// The normal prior of β.
struct SlopePrior {
  // Of the differences that are penalised: the stiffest curve is a line at 1, and an exponential at 2.
  int order;
  double penalty;
  double usualLogRise;
};

class ShapeSpline {
 public:
  ShapeSpline(Link link, const Parameters& parameters);

  double operator()(double position) const;
  const Parameters& parameters() const { return parameters_; }

  // Moves to the posterior mode, given the precision and the mean of y at some positions. Returns −2 log
  // marginal likelihood by Laplace's approximation, which is infinite if the system is singular.
  double fit(const PooledPoints& data, SlopePrior prior);

 private:
  struct System;

  double objective(const PooledPoints& data, const System& prior, double usualLogRise) const;
  System normalEquations(const PooledPoints& data) const;

  Link link_;
  Parameters parameters_;
  Parameters coefficients_;
};

}  // namespace kernreg::monotone
