#include "image/steering.hpp"

#include <algorithm>

#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

constexpr float guideBlur = 0.5F;
constexpr float centralDifference[] = {-0.5F, 0, 0.5F};
// The guide's blur and its difference read one pixel each.
constexpr int gradientReach = 2;
constexpr int neighbourhoodRadius = 5;
// Brightness shows edges more surely than the other planes do.
constexpr float otherPlanesWeight = 0.55F;
// Bounds on log₂ of a precision, within which single precision can hold the ellipse.
constexpr float minLogPrecision = -12;
constexpr float maxLogPrecision = 8;

// Turns each pixel's mean of g gᵀ into its kernel's precision matrix, which has the same eigenvectors.
void tensorsToPrecisions(Kernels& kernels, const Steering& steering) {
  const float logFlatPrecision = -2 * std::log2(steering.bandwidth);
  const auto logEdge = [&](Lanes eigenvalue) {
    return logarithmOfTwo(1 + squareRoot(atLeast(eigenvalue, 0)) * (1 / steering.edgeSlope));
  };
  const auto precision = [](Lanes logarithm) {
    return powerOfTwo(atMost(atLeast(logarithm, minLogPrecision), maxLogPrecision));
  };
  forEachVector(kernels.xx.area(), [&](int x, int y) {
    const Lanes mean = (kernels.xx.load(x, y) + kernels.yy.load(x, y)) * 0.5F;
    const Lanes diagonal = (kernels.xx.load(x, y) - kernels.yy.load(x, y)) * 0.5F;
    const Lanes offDiagonal = kernels.xy.load(x, y);
    const Lanes spread = atLeast(squareRoot(square(diagonal) + square(offDiagonal)), 1e-12F);

    const Lanes strong = logEdge(mean + spread);
    const Lanes weak = logEdge(mean - spread);
    const Lanes size = logFlatPrecision + steering.shrinkage * (strong + weak);
    const Lanes across = precision(size + steering.elongation * (strong - weak));
    const Lanes along = precision(size - steering.elongation * (strong - weak));

    const Lanes middle = (across + along) * 0.5F;
    const Lanes stretch = (across - along) * 0.5F / spread;
    kernels.xx.store(x, y, middle + stretch * diagonal);
    kernels.xy.store(x, y, stretch * offDiagonal);
    kernels.yy.store(x, y, middle - stretch * diagonal);
  });
}

}  // namespace

Steering inColours(Steering steering, int colours) {
  const float gain = std::sqrt(static_cast<float>(colours));
  steering.edgeSlope *= gain;
  steering.valueRange *= gain;
  steering.slopeRange *= gain;
  return steering;
}

int steeredReach(const FitOptions& options) {
  return gradientReach + std::max(options.radius, neighbourhoodRadius) * options.step;
}

Kernels steerKernels(const Planes& guide, const Steering& steering, int step) {
  const Rect& area = guide[0].area();
  Kernels kernels{Plane(area), Plane(area), Plane(area), {}};
  for (const Plane& plane : guide) {
    const bool isBrightness = &plane == &guide[0];
    const Plane smooth = scaled(blur(plane, guideBlur, 1), isBrightness ? 1 : otherPlanesWeight);
    const Plane slopeAcross = filterAcross(smooth, centralDifference);
    const Plane slopeDown = filterDown(smooth, centralDifference);
    forEachVector(area, [&](int x, int y) {
      const Lanes gx = slopeAcross.load(x, y);
      const Lanes gy = slopeDown.load(x, y);
      kernels.xx.store(x, y, kernels.xx.load(x, y) + gx * gx);
      kernels.xy.store(x, y, kernels.xy.load(x, y) + gx * gy);
      kernels.yy.store(x, y, kernels.yy.load(x, y) + gy * gy);
    });
    kernels.features.push_back(scaled(smooth, 1 / steering.valueRange));
    if (isBrightness) {
      kernels.features.push_back(scaled(slopeAcross, 1 / steering.slopeRange));
      kernels.features.push_back(scaled(slopeDown, 1 / steering.slopeRange));
    }
  }
  for (Plane* entry : {&kernels.xx, &kernels.xy, &kernels.yy}) {
    *entry = blur(*entry, steering.neighbourhood, neighbourhoodRadius * step);
  }
  // A single row or column has no direction to follow, and all its noise would pass for edges.
  if (area.width() == 1 || area.height() == 1) kernels.xx = kernels.yy = Plane(area);
  tensorsToPrecisions(kernels, steering);
  return kernels;
}

}  // namespace kernreg::image
