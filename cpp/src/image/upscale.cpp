#include "image/upscale.hpp"

#include <algorithm>
#include <cmath>

#include "image/colour.hpp"
#include "image/resample.hpp"
#include "image/steering.hpp"

namespace kernreg::image {
namespace {

// These minimise the squared error on crops of photographs reduced 2 to 4 times.
struct Settings {
  // For grey, with lengths in pixels of the original.
  Steering steering;
  // How much of the difference from the original goes back. Above 1, since enlarging blurs it.
  float correction;
};
constexpr Settings settings = {{2, 1.3F, 2.5F, 0.05F, 0.6F, 32, 300}, 1.25F};
constexpr int passes = 2;
constexpr float windowRadius = 2;

float factorOf(const UpscalePlan& plan) {
  return std::sqrt(1.0F * plan.to.width() / plan.from.width() * plan.to.height() / plan.from.height());
}

// An enlarged image is smooth, so about two samples for each original pixel are enough.
FitOptions fitOptions(float factor) {
  const int step = std::clamp(static_cast<int>(std::lround(factor / 2)), 1, 4);
  return {.degree = 0, .radius = static_cast<int>(std::lround(windowRadius * factor / step)), .step = step};
}

Steering steeringOf(const UpscalePlan& plan) {
  const float factor = factorOf(plan);
  Steering steering = inColours(settings.steering, plan.content.colours);
  steering.neighbourhood *= factor;
  steering.bandwidth *= factor;
  steering.edgeSlope /= factor;
  steering.slopeRange /= factor;
  return steering;
}

// The pixels of the larger image that overlap a part of the original.
Rect enlarged(const Rect& part, const UpscalePlan& plan) {
  const auto across = [&](int x) { return 1.0 * x * plan.to.width() / plan.from.width(); };
  const auto down = [&](int y) { return 1.0 * y * plan.to.height() / plan.from.height(); };
  return {static_cast<int>(across(part.left)), static_cast<int>(down(part.top)),
          static_cast<int>(std::ceil(across(part.right))), static_cast<int>(std::ceil(down(part.bottom)))};
}

Plane agreeWithOriginal(const Plane& estimate, const Plane& original, const UpscalePlan& plan) {
  const Plane reduced = resample(estimate, plan.to, plan.from, Filter::area, original.area());
  const Plane lost =
      mapPlanes([](Lanes a, Lanes b) { return settings.correction * (a - b); }, original, reduced);
  const Plane correction = resample(lost, plan.from, plan.to, Filter::lanczos, estimate.area());
  return mapPlanes([](Lanes a, Lanes b) { return a + b; }, estimate, correction);
}

// How far one pass reads, in pixels of the original.
int passReach(const UpscalePlan& plan) {
  const double minFactor =
      std::min(1.0 * plan.to.width() / plan.from.width(), 1.0 * plan.to.height() / plan.from.height());
  return static_cast<int>(std::ceil(steeredReach(fitOptions(factorOf(plan))) / minFactor)) + 1 + lanczosReach;
}

}  // namespace

UpscalePlan planUpscaling(const Image& image, int width, int height) {
  UpscalePlan plan{inspect(image), image.area(), {0, 0, width, height}};
  plan.halo = lanczosReach + passes * passReach(plan);
  return plan;
}

Image upscale(const Image& tile, const UpscalePlan& plan, const Rect& wanted) {
  Image result = tile.blank(wanted);
  if (plan.to.width() == plan.from.width() && plan.to.height() == plan.from.height()) {
    forEachPixel(wanted, [&](int x, int y) { result.copyPixel(tile, x, y); });
    return result;
  }

  const Planes original = toPremultipliedPlanes(tile, plan.content);
  const Rect area = enlarged(tile.area(), plan);
  Planes estimate;
  for (const Plane& plane : original)
    estimate.push_back(resample(plane, plan.from, plan.to, Filter::lanczos, area));
  Plane weight(area);
  forEachPixel(area, [&](int x, int y) { weight(x, y) = 1; });

  const FitOptions options = fitOptions(factorOf(plan));
  for (int pass = 0; pass < passes; ++pass) {
    estimate =
        fitLocally(estimate, weight, steerKernels(estimate, steeringOf(plan), options.step), options, area);
    for (std::size_t k = 0; k < original.size(); ++k)
      estimate[k] = agreeWithOriginal(estimate[k], original[k], plan);
  }
  fromPremultipliedPlanes(std::move(estimate), plan.content, result);
  return result;
}

}  // namespace kernreg::image
