// A libFuzzer target: any small image and options throw an Error, or give finite samples within range.

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>
#include <cstdlib>

#include "image/denoise.hpp"
#include "image/ellipses.hpp"
#include "image/inpaint.hpp"
#include "image/upscale.hpp"
#include "numerics/error.hpp"
#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::image;

namespace {

// Noise, steps or specks, as bytes or as floats of any allowed size.
Image drawImage(FuzzedDataProvider& input, const Rect& area, int channels, bool asFloats) {
  Random random(input.ConsumeIntegral<std::uint8_t>());
  const double levels = input.PickValueInArray({255.0, 1.0, 3.0});
  const double filled = input.PickValueInArray({1.0, 1.0, 0.5, 0.03, 0.0});
  const int run = input.PickValueInArray({1, 1, channels, 5 * channels, area.width() * channels});
  const double unit = asFloats ? input.PickValueInArray({255.0, 1.0, 1e-30, 65535.0, -65535.0}) : 255;
  const std::size_t size = static_cast<std::size_t>(area.width()) * area.height() * channels;
  Buffer<float> floats(size);
  double value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (i % run == 0) value = random.uniform() < filled ? std::round(levels * random.uniform()) / levels : 0;
    floats[i] = static_cast<float>(unit * value);
  }
  if (asFloats) return {area, channels, std::move(floats)};
  Buffer<std::uint8_t> bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(floats[i]);
  return {area, channels, std::move(bytes)};
}

Rect drawPart(FuzzedDataProvider& input, const Rect& whole) {
  return {input.ConsumeIntegralInRange(0, whole.right - 1), input.ConsumeIntegralInRange(0, whole.bottom - 1),
          whole.right, whole.bottom};
}

void check(const Image& result, const Content& content) {
  forEachPixel(result.area(), [&](int x, int y) {
    for (int colour = 0; colour < result.colours(); ++colour) {
      if (!(result(x, y, colour) >= content.min && result(x, y, colour) <= content.max)) std::abort();
    }
    if (!std::isfinite(result.alpha(x, y))) std::abort();
  });
}

void fuzzDenoise(FuzzedDataProvider& input, const Image& image) {
  DenoiseOptions options;
  options.method = Method(input.ConsumeIntegralInRange(0, 2));
  if (input.ConsumeBool()) options.sigma = input.PickValueInArray({25.0F, 0.0F, 1e-30F, 0.5F, 255.0F});
  if (input.ConsumeBool()) options.degree = input.ConsumeIntegralInRange(0, 2);
  if (input.ConsumeBool()) options.iterations = input.PickValueInArray({1, 2, 5, 20});
  if (options.method != Method::steering && input.ConsumeBool())
    options.bandwidth = input.PickValueInArray({0.25F, 1.0F, 8.0F});
  const DenoisePlan plan = planDenoising(image, options);
  check(denoise(image, plan, drawPart(input, image.area())), plan.content);
}

void fuzzInpaint(FuzzedDataProvider& input, const Image& image) {
  const Image known = drawImage(input, image.area(), 1, false);
  const InpaintPlan plan = planInpainting(image, known);
  check(inpaint(fillSmoothly(image, known, plan), known, plan, drawPart(input, image.area())), plan.content);
}

void fuzzUpscale(FuzzedDataProvider& input, const Image& image) {
  const double factor = input.PickValueInArray({2.0, 1.0, 1.04, 1.5, 2.7, 8.0});
  const auto enlarged = [factor](int side) { return static_cast<int>(std::lround(factor * side)); };
  const UpscalePlan plan =
      planUpscaling(image, enlarged(image.area().width()), enlarged(image.area().height()));
  check(upscale(image, plan, drawPart(input, plan.to)), plan.content);
}

void fuzzEllipses(FuzzedDataProvider& input, const Image& image) {
  const Ellipses found =
      steeringEllipses(image, input.PickValueInArray({25.0F, 0.5F, 255.0F}),
                       input.ConsumeIntegralInRange(0, 19), input.PickValueInArray({4, 16, 65535}));
  for (std::size_t k = 0; k < found.x.size(); ++k) {
    if (!std::isfinite(found.major[k] + found.minor[k] + found.angle[k])) std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const auto fuzzTask =
      input.PickValueInArray({fuzzDenoise, fuzzDenoise, fuzzInpaint, fuzzUpscale, fuzzEllipses});
  const Rect area{0, 0, input.PickValueInArray({1, 2, 3, 5, 8, 9, 17, 33}),
                  input.PickValueInArray({1, 2, 4, 8, 17})};
  const int channels = input.ConsumeIntegralInRange(1, 4);
  try {
    fuzzTask(input, drawImage(input, area, channels, input.ConsumeBool()));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
