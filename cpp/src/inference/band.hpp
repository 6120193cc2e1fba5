#pragma once

#include <optional>

#include "inference/interval.hpp"

namespace kernreg {

// A textbook estimator's interval at some increasing x, before it is stretched to hold the estimate.
// Its arguments must outlive it.
class TextbookBand {
 public:
  TextbookBand(const SmoothOptions& options, const IntervalSources& sources, Values x);

  double standardError(std::size_t i) const { return standardError(own_, i); }
  // The lower and upper limits about an estimate `y` whose standard error is `se`.
  Double2 limits(std::size_t i, double y, double se) const;

 private:
  // A fit's values in the units of y. Its errors are standardised, or for a family, per unit of the standard
  // deviation that its mean implies.
  struct Fits {
    Fits(SmoothOptions options, const IntervalSources& sources, Values x, const Column& bandwidths);

    Column values;
    Column means;
    Column errors;
  };

  // What an interval is built around, and how many standard errors it reaches.
  struct Centre {
    double value;
    double se;
    double critical;
  };

  double standardError(const Fits& fits, std::size_t i) const;
  Centre drawnToPilot(double x, Centre own) const;

  const SmoothOptions& options_;
  const IntervalSources& sources_;
  Values x_;
  IntervalOptions interval_;
  Fits own_;
  // The bias is judged against one of these, or ignored.
  const adaptive::Band* pilotBand_ = nullptr;
  std::optional<Fits> higherDegree_;
  ErrorPath path_;
  // Of one new count.
  double dispersion_ = 1;
};

}  // namespace kernreg
