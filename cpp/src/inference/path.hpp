#pragma once

#include "inference/variances.hpp"

namespace kernreg {

// The bandwidths at some increasing centres: one for all, or one each.
using BandwidthsAt = FunctionRef<Column(Values)>;

// How a fit's errors at different x hang together, found by following its weights along the data.
class ErrorPath {
 public:
  ErrorPath() = default;
  ErrorPath(const Tree& tree, const Variances& variances, const LocalModel& model, int derivative,
            BandwidthsAt bandwidthsAt, const IntervalOptions& options, double df);

  // How many standard errors the interval reaches.
  double criticalValue() const { return critical_; }
  // The variance among the bootstrap's curves over the one expected of them; 1 without a bootstrap.
  double resampledShare(double x) const;

 private:
  double critical_ = 0;
  Column x_;
  Column shares_;
};

}  // namespace kernreg
