#pragma once

#include "data/estimate.hpp"
#include "estimators/convolution/spacings.hpp"
#include "estimators/convolution/steps.hpp"
#include "estimators/options.hpp"
#include "sums/window.hpp"

namespace kernreg {

// The kernel convolved with the rows' steps, and the derivatives of that curve. With the ends corrected, the
// steps continue beyond the data as a local polynomial of one degree above the derivative.
class GasserMuller {
 public:
  explicit GasserMuller(const SortedSample& sample);

  const Spacings& spacings() const { return spacings_; }

  Estimate estimate(const SmoothOptions& options, Targets targets, Column bandwidths) const;

  // The weight of each of spacings().x in the estimate for one window.
  Column weights(const SmoothOptions& options, Window window) const;

 private:
  void correctEnds(const SmoothOptions& options, const Windows& windows, Column& values) const;

  Response response_;
  Spacings spacings_;
  Steps steps_;
};

}  // namespace kernreg
