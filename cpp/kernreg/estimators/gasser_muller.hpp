#pragma once

#include "kernreg/engine/window.hpp"
#include "kernreg/estimators/estimate.hpp"
#include "kernreg/estimators/options.hpp"
#include "kernreg/estimators/spacings.hpp"

namespace kernreg {

// The kernel convolved with the step function that is yᵢ between the midpoints around xᵢ, and the
// derivatives of that curve. Beyond the data the steps continue level or, with the ends corrected, as
// a local polynomial of one degree above the derivative.
class GasserMuller {
 public:
  explicit GasserMuller(const SortedSample& sample);

  const Spacings& spacings() const { return spacings_; }

  Estimate estimate(const SmoothOptions& options, Targets targets, Column bandwidths) const;

  // The weight of each of spacings().x in the estimate for one window.
  Column weights(const SmoothOptions& options, Window window) const;

 private:
  // Both work in standardised y.
  Column convolveSteps(const SmoothOptions& options, const Windows& windows) const;
  void correctEnds(const SmoothOptions& options, const Windows& windows, Column& values) const;

  Response response_;
  Spacings spacings_;
  Column midpoints_;
  // Of the masses (1, yᵢ₊₁ − yᵢ) at the midpoints: summation by parts turns the integral into a sum.
  Tree jumps_;
};

}  // namespace kernreg
