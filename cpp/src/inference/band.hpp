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

  double criticalValue() const { return calibration_.criticalValue; }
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
  Column lackOfFit() const;
  Limits about(const Fits& fits, std::size_t i, double centre, double se) const;
  Limits ofNewRow(std::size_t i, double y, double se) const;

  const LinearFit& fit_;
  IntervalOptions options_;
  Values x_;
  Fits own_;
  // In the same windows. The interval holds its interval too, unless the bias is ignored.
  std::optional<Fits> higherDegree_;
  Calibration calibration_;
  // For a prediction: the mean square by which the curve misses the pilot near each x, standardised.
  Column lackOfFit_;
};

}  // namespace kernreg
