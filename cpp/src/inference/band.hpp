#pragma once

#include <optional>

#include "inference/families.hpp"
#include "inference/interval.hpp"

namespace kernreg {

// A textbook estimator's interval at some increasing x, before it is stretched to hold the estimate.
// Its arguments must outlive it.
class TextbookBand {
 public:
  TextbookBand(const LinearFit& fit, const IntervalOptions& options, Values x);

  double standardError(std::size_t i) const { return standardError(own_, i); }
  // The lower and upper limits about an estimate `y` whose standard error is `se`.
  Limits limits(std::size_t i, double y, double se) const;

 private:
  // A fit's values in the units of y. Its errors are standardised, or for a family, per unit of the standard
  // deviation that its mean implies.
  struct Fits {
    Fits(LocalSmoother smoother, const LinearFit& fit, Values x, const Column& bandwidths);

    Column values;
    Column means;
    Column errors;
  };

  double standardError(const Fits& fits, std::size_t i) const;
  Pilot::Interval shrunkToPilot(double x, Pilot::Interval own) const;

  const LinearFit& fit_;
  IntervalOptions options_;
  Values x_;
  Fits own_;
  // The bias is judged against the pilot, or against a higher degree, or ignored.
  bool followsPilot_;
  std::optional<Fits> higherDegree_;
  Calibration calibration_;
  // Of one new count.
  double dispersion_ = 1;
};

}  // namespace kernreg
