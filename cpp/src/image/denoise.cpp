#include "image/denoise.hpp"

#include <cmath>

#include "image/clipping.hpp"
#include "image/colour.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// The bilateral filter's deviation in value, in noise deviations.
constexpr float bilateralRangeInGrey = 2.6F;
constexpr float bilateralRangeInColour = 3.1F;

constexpr int saturationRadius = 5;
// Where this share of the nearby samples is black or white, the noise was surely clipped.
constexpr float surelyClipped = 0.05F;

int usualDegree(Method method) {
  switch (method) {
    case Method::classic:
      return 2;
    case Method::bilateral:
      return 0;
    case Method::steering:
      return 1;
  }
  __builtin_unreachable();
}

// Near the minimum squared error on photographs.
float usualBandwidth(Method method, int degree, float sigma) {
  const float forDegree = degree == 2 ? 1.55F : 1;
  const float forNoise =
      method == Method::bilateral ? 1.4F * std::cbrt(sigma / 25) : 0.92F * std::sqrt(sigma / 25);
  return std::clamp(forDegree * forNoise, 0.25F, 8.0F);
}

FitOptions gaussianFit(int degree, float bandwidth) {
  const int radius = static_cast<int>(std::ceil(std::sqrt(gaussianCutoff) * bandwidth));
  return {.profile = Profile::gaussian, .degree = degree, .radius = radius};
}

Planes denoiseByGaussians(Planes estimate, const Plane& weight, const DenoisePlan& plan, float bandwidth,
                          const Rect& wanted) {
  const auto uniform = [&](float value) {
    return mapPlanes([=](Lanes) { return everyLane(value); }, weight);
  };
  const float precision = 1 / square(bandwidth);
  Kernels kernels{uniform(precision), uniform(0), uniform(precision), {}};
  const float range =
      plan.noise[0].strength() * (estimate.size() > 1 ? bilateralRangeInColour : bilateralRangeInGrey);
  const float perRange = plan.method == Method::bilateral ? 1 / std::max(range, minSigma) : 0;
  const FitOptions options = gaussianFit(plan.degree, bandwidth);
  for (int left = plan.iterations - 1; left >= 0; --left) {
    kernels.features.clear();
    for (const Plane& plane : estimate) kernels.features.push_back(scaled(plane, perRange));
    estimate = fitLocally(estimate, weight, kernels, options, wanted.grown(left * options.radius));
  }
  return estimate;
}

// A fit estimates the mean of the clipped samples. This moves it to the level before clipping, as far as
// black or white samples nearby show that there was any.
void undoClipping(Plane& estimate, const Image& tile, int colour, const Clipping& clipping,
                  const Rect& wanted) {
  Plane saturated(tile.area());
  bool any = false;
  forEachPixel(tile.area(), [&](int x, int y) {
    const float sample = tile(x, y, colour);
    if ((sample != 0 && sample != white) || tile.alpha(x, y) <= 0) return;
    saturated(x, y) = 1 / surelyClipped;
    any = true;
  });
  if (!any) return;
  const Plane evidence = blur(saturated, saturationRadius, saturationRadius);
  forEachPixel(wanted, [&](int x, int y) {
    float& level = estimate(x, y);
    level += std::min(evidence(x, y), 1.0F) * (clipping.trueLevel(level) - level);
  });
}

Planes denoisedColours(const Image& tile, const DenoisePlan& plan, const Rect& wanted) {
  const Content& content = plan.content;
  Plane visible(tile.area());
  forEachPixel(tile.area(), [&](int x, int y) { visible(x, y) = tile.alpha(x, y) > 0 ? 1 : 0; });

  Planes planes = visibleColours(tile, content.colours, tile.area());
  planes = plan.bandwidth ? denoiseByGaussians(std::move(planes), visible, plan, *plan.bandwidth, wanted)
                          : denoiseByScales(std::move(planes), visible, plan.noise, plan.degree,
                                            plan.iterations, wanted);
  fromOpponentColours(planes);

  const bool mayBeClipped = content.min == 0 && content.max == white;
  if (mayBeClipped && plan.method == Method::steering) {
    const Clipping clipping(plan.sigma * content.levelsPerUnit);
    for (int colour = 0; colour < content.colours; ++colour) {
      undoClipping(planes[colour], tile, colour, clipping, wanted);
    }
  }
  return planes;
}

}  // namespace

DenoisePlan planDenoising(const Image& image, const DenoiseOptions& options) {
  DenoisePlan plan;
  plan.content = inspect(image);
  if (options.sigma) {
    const float sigma = image.inGreyLevels(*options.sigma);
    plan.sigma = sigma / image.levelsPerUnit();
    plan.noise[0] = {sigma, sigma};
  } else {
    const NoiseSpectrum spectrum = estimateNoise(image, plan.content.colours);
    plan.sigma = spectrum.sigma(plan.content.colours) / image.levelsPerUnit();
    plan.noise = splitIntoScales(spectrum);
  }
  plan.method = options.method;
  plan.degree = options.degree.value_or(usualDegree(plan.method));

  const float strength = plan.noise[0].strength();
  if (strength < minSigma && !options.bandwidth) return plan;
  if (plan.method == Method::steering) {
    plan.iterations = options.iterations.value_or(usualSteeredPasses);
    plan.halo = std::max(scalesReach(plan.noise, plan.iterations), saturationRadius);
  } else {
    plan.iterations = options.iterations.value_or(1);
    plan.bandwidth = options.bandwidth.value_or(usualBandwidth(plan.method, plan.degree, strength));
    plan.halo = plan.iterations * gaussianFit(plan.degree, *plan.bandwidth).radius;
  }
  return plan;
}

Image denoise(const Image& tile, const DenoisePlan& plan, const Rect& wanted) {
  const Planes colours = plan.iterations > 0 ? denoisedColours(tile, plan, wanted) : Planes();
  Image result = tile.blank(wanted);
  forEachPixel(wanted, [&](int x, int y) {
    result.copyPixel(tile, x, y);
    if (!colours.empty() && tile.alpha(x, y) > 0) setColour(result, x, y, colours, plan.content);
  });
  return result;
}

}  // namespace kernreg::image
