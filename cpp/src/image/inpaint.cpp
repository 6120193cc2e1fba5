#include "image/inpaint.hpp"

#include "image/colour.hpp"
#include "image/resample.hpp"
#include "image/steering.hpp"

namespace kernreg::image {
namespace {

// These minimise the squared error on crops of photographs with half to 95% of the pixels missing.
struct Settings {
  // For grey, where the known pixels are as dense as `referenceDensity`.
  Steering steering;
  float ridge;
  // What the last pass's estimate of a missing pixel counts for, beside a known pixel.
  float guessWeight;
};
constexpr Settings settings = {{5.3F, 1.75F, 0.1F, 0.045F, 1.3F, 62, 39}, 0.024F, 0.019F};
constexpr int passes = 4;
constexpr int windowRadius = 6;

constexpr float referenceDensity = 0.15F;
// Stops the kernels from growing without end in a hole.
constexpr float densityFloor = 0.02F;
constexpr float densityBlur = 3;

Plane toPlane(const Image& known, float whereKnown, float elsewhere) {
  Plane plane(known.area());
  forEachPixel(known.area(), [&](int x, int y) { plane(x, y) = known(x, y) == 0 ? elsewhere : whereKnown; });
  return plane;
}

Plane keepKnown(const Plane& guess, const Plane& values, const Plane& known) {
  return mapPlanes([](Lanes a, Lanes b, Lanes isKnown) { return isKnown > 0 ? b : a; }, guess, values, known);
}

// Fills the planes, which are 0 where `known` is, from a filled copy of half their size.
void fillFromCoarser(Planes& planes, const Plane& known) {
  const Rect& fine = known.area();
  bool complete = true;
  forEachPixel(fine, [&](int x, int y) { complete = complete && known(x, y) > 0; });
  if (complete) return;

  const Rect coarse{0, 0, (fine.width() + 1) / 2, (fine.height() + 1) / 2};
  auto [reduced, reducedKnown] = reduceKnown(planes, known, fine, coarse, coarse);
  fillFromCoarser(reduced, reducedKnown);

  for (std::size_t k = 0; k < planes.size(); ++k) {
    Plane& plane = planes[k];
    plane = keepKnown(resample(reduced[k], coarse, fine, Filter::linear, fine), plane, known);
    for (int round = 0; round < 2; ++round) plane = keepKnown(blur(plane, 1, 1), plane, known);
  }
}

// Widens the kernels where known pixels are sparse, so that each holds about as many.
void scaleByDensity(Kernels& kernels, const Plane& density) {
  const auto scale = [](Lanes precision, Lanes share) {
    return precision * (share + densityFloor) * (1 / (referenceDensity + densityFloor));
  };
  for (Plane* entry : {&kernels.xx, &kernels.xy, &kernels.yy}) *entry = mapPlanes(scale, *entry, density);
}

Image withKnownPixels(Planes planes, const Image& image, const Image& known, const Content& content,
                      const Rect& wanted) {
  Image result = image.blank(wanted);
  fromPremultipliedPlanes(std::move(planes), content, result);
  forEachPixel(wanted, [&](int x, int y) {
    if (known(x, y) != 0) result.copyPixel(image, x, y);
  });
  return result;
}

}  // namespace

InpaintPlan planInpainting(const Image& image, const Image& known) {
  return {inspect(image, &known), passes * steeredReach({.radius = windowRadius})};
}

Image fillSmoothly(const Image& image, const Image& known, const InpaintPlan& plan) {
  Planes planes = toPremultipliedPlanes(image, plan.content, &known);
  fillFromCoarser(planes, toPlane(known, 1, 0));
  return withKnownPixels(std::move(planes), image, known, plan.content, image.area());
}

Image inpaint(const Image& filled, const Image& known, const InpaintPlan& plan, const Rect& wanted) {
  const Plane isKnown = toPlane(known, 1, 0);
  const Plane weight = toPlane(known, 1, settings.guessWeight);
  const Plane density = blur(isKnown, densityBlur, windowRadius);
  const FitOptions options{.radius = windowRadius, .ridge = settings.ridge};
  const Steering steering = inColours(settings.steering, plan.content.colours);

  Planes estimate = toPremultipliedPlanes(filled, plan.content);
  for (int left = passes - 1; left >= 0; --left) {
    Kernels kernels = steerKernels(estimate, steering);
    scaleByDensity(kernels, density);
    const Planes fitted =
        fitLocally(estimate, weight, kernels, options, wanted.grown(left * steeredReach(options)));
    for (std::size_t k = 0; k < fitted.size(); ++k) estimate[k] = keepKnown(fitted[k], estimate[k], isKnown);
  }
  return withKnownPixels(std::move(estimate), filled, known, plan.content, wanted);
}

}  // namespace kernreg::image
