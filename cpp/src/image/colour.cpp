#include "image/colour.hpp"

namespace kernreg::image {
namespace {

constexpr float overRoot2 = 0.70710678F;
constexpr float overRoot3 = 0.57735027F;
constexpr float overRoot6 = 0.40824829F;

}  // namespace

void toOpponentColours(Planes& planes) {
  if (planes.size() < 3) return;
  forEachVector(planes[0].area(), [&](int x, int y) {
    const Lanes red = planes[0].load(x, y);
    const Lanes green = planes[1].load(x, y);
    const Lanes blue = planes[2].load(x, y);
    planes[0].store(x, y, overRoot3 * (red + green + blue));
    planes[1].store(x, y, overRoot2 * (red - blue));
    planes[2].store(x, y, overRoot6 * (red + blue - 2 * green));
  });
}

void fromOpponentColours(Planes& planes) {
  if (planes.size() < 3) return;
  forEachVector(planes[0].area(), [&](int x, int y) {
    const Lanes grey = overRoot3 * planes[0].load(x, y);
    const Lanes redOverBlue = overRoot2 * planes[1].load(x, y);
    const Lanes purpleOverGreen = overRoot6 * planes[2].load(x, y);
    planes[0].store(x, y, grey + purpleOverGreen + redOverBlue);
    planes[1].store(x, y, grey - 2 * purpleOverGreen);
    planes[2].store(x, y, grey + purpleOverGreen - redOverBlue);
  });
}

Planes visibleColours(const Image& image, int colours, const Rect& area) {
  Planes planes(colours, Plane(area));
  forEachPixel(area, [&](int x, int y) {
    if (image.alpha(x, y) <= 0) return;
    for (int colour = 0; colour < colours; ++colour) planes[colour](x, y) = image(x, y, colour);
  });
  toOpponentColours(planes);
  return planes;
}

Planes toPremultipliedPlanes(const Image& image, const Content& content, const Image* known) {
  Planes planes;
  for (int k = 0; k < content.colours + content.translucent; ++k) planes.emplace_back(image.area());
  forEachPixel(image.area(), [&](int x, int y) {
    if (known && (*known)(x, y) == 0) return;
    const float opacity = image.alpha(x, y) / white;
    for (int colour = 0; colour < content.colours; ++colour)
      planes[colour](x, y) = opacity * image(x, y, colour);
    if (content.translucent) planes.back()(x, y) = image.alpha(x, y);
  });
  toOpponentColours(planes);
  return planes;
}

void fromPremultipliedPlanes(Planes planes, const Content& content, Image& result) {
  // Fainter than this a pixel cannot be seen, and dividing by its alpha would only magnify rounding.
  constexpr float faintest = 0.25F;
  fromOpponentColours(planes);
  forEachPixel(result.area(), [&](int x, int y) {
    const float alpha = content.translucent ? planes.back()(x, y) : white;
    setColour(result, x, y, planes, content, alpha < faintest ? 0 : white / alpha);
    if (result.hasAlpha()) result.set(x, y, result.channels() - 1, std::clamp(alpha, 0.0F, white));
  });
}

}  // namespace kernreg::image
