#include "image/image.hpp"

#include <cmath>

#include "numerics/error.hpp"

namespace kernreg::image {
namespace {

// Noise that was never clipped leaves 0 to 255. Past this, squares would lose single precision.
constexpr float largestSample = 65535;
// Noise and highlights leave 0 to 1 too. On the scale of 0 to 255, an image that stays under this is black.
constexpr float largestUnitSample = 4;

void checkSamples(const Image& image, int x, int y) {
  for (int channel = 0; channel < image.channels(); ++channel) {
    const float sample = image(x, y, channel);
    if (std::abs(sample) <= largestSample) continue;
    fail(ErrorCode::invalidData, {"image.data[", image.index(x, y, channel), "] is ", sample,
                                  ", but samples are numbers on the scale of 0 to 255, or of 0 to 1."});
  }
}

}  // namespace

Image Image::blank(const Rect& area) const {
  const std::size_t size = static_cast<std::size_t>(area.width()) * area.height() * channels_;
  if (floats_.empty()) return {area, channels_, Buffer<std::uint8_t>(size)};
  return {area, channels_, Buffer<float>(size), levelsPerUnit_};
}

void Image::detectScale(const Image* known) {
  if (floats_.empty()) return;
  bool allSmall = true;
  // Whole numbers alone are a dark image or a mask.
  bool anyFraction = false;
  forEachPixel(area_, [&](int x, int y) {
    if (!allSmall || (known && (*known)(x, y) == 0)) return;
    for (int channel = 0; channel < channels_; ++channel) {
      const float sample = floats_[index(x, y, channel)];
      allSmall = allSmall && std::abs(sample) <= largestUnitSample;
      anyFraction = anyFraction || sample != std::trunc(sample);
    }
  });
  levelsPerUnit_ = allSmall && anyFraction ? white : 1;
}

Content inspect(const Image& image, const Image* known) {
  const bool mayLeaveRange = !image.floats().empty();
  Content content{.levelsPerUnit = image.levelsPerUnit()};
  bool anyKnown = false;
  forEachPixel(image.area(), [&](int x, int y) {
    if (known && (*known)(x, y) == 0) return;
    anyKnown = true;
    if (image.alpha(x, y) != white) content.translucent = true;
    if (content.colours < image.colours()) {
      if (image(x, y, 0) != image(x, y, 1) || image(x, y, 0) != image(x, y, 2)) content.colours = 3;
    }
    if (!mayLeaveRange) return;
    checkSamples(image, x, y);
    for (int colour = 0; colour < image.colours(); ++colour) {
      content.min = std::min(content.min, image(x, y, colour));
      content.max = std::max(content.max, image(x, y, colour));
    }
  });
  if (!anyKnown) fail(ErrorCode::invalidData, {"known is 0 everywhere: there is no pixel to rebuild from."});
  return content;
}

}  // namespace kernreg::image
