#pragma once

#include "estimators/convolution/spacings.hpp"
#include "estimators/textbook/textbook.hpp"

namespace kernreg {

// An estimator that weighs each distinct x by its spacing. With its ends corrected it is nearly a local line
// on those weights, and without, nearly their local mean.
class ConvolutionEstimator : public TextbookEstimator {
 public:
  ConvolutionEstimator(const TextbookOptions& options, Boundary boundary, PreparedSample& data)
      : TextbookEstimator(options, data), boundary_(boundary) {}

 protected:
  virtual const Spacings& spacings() = 0;
  // The weight of each of spacings().x in the estimate.
  virtual Column pointWeights(Window window) = 0;

  LocalSmoother equivalent() const final;
  const Tree& masses() override { return spacings().tree; }
  bool weighsBySpacing() const final { return true; }
  Column unitWeights(Window window) final;

  bool correctsEnds() const { return boundary_ == Boundary::correct; }

  Boundary boundary_;
};

}  // namespace kernreg
