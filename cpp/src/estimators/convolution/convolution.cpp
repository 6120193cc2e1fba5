#include "estimators/convolution/convolution.hpp"

namespace kernreg {

LocalSmoother ConvolutionEstimator::equivalent() const {
  LocalSmoother smoother = TextbookEstimator::equivalent();
  Kernel& kernel = smoother.kernel;
  // A higher-order kernel has no second moment, and so no line of its own.
  smoother.degree = smoother.derivative + (correctsEnds() && kernel.order() == 2 ? 1 : 0);
  if (smoother.derivative == 0) return smoother;

  // Differentiating the kernel takes a power off a compact one.
  kernel = kernel.envelope();
  if (kernel.base == Kernel::Base::polynomial)
    kernel.outerPower = std::max(0, kernel.outerPower - smoother.derivative);
  return smoother;
}

// Tied rows share their point's weight.
Column ConvolutionEstimator::unitWeights(Window window) {
  const Column ofPoints = pointWeights(window);
  const Buffer<Mass> rows = data_.sorted().masses();
  Column weights(rows.size());
  std::size_t next = 0;
  for (std::size_t point = 0; point < weights.size(); ++point) {
    weights[point] = rows[point].weight() > 0 ? ofPoints[next++] / rows[point].weight() : 0;
  }
  return weights;
}

}  // namespace kernreg
