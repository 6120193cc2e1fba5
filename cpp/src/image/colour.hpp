#pragma once

#include "image/image.hpp"
#include "image/plane.hpp"

// Between pixels and the planes that are fitted: brightness, then for colour two differences.
namespace kernreg::image {

// An orthonormal change of basis, so noise that is independent in red, green and blue keeps its level.
// Grey is left as it is.
void toOpponentColours(Planes& planes);
void fromOpponentColours(Planes& planes);

// The opponent colours of a part of the image; 0 where a pixel is fully transparent.
Planes visibleColours(const Image& image, int colours, const Rect& area);

// Opponent colours, times the opacity if `content` is translucent; alpha is then one more plane. Colour
// that cannot be seen so has no say in its neighbours'. Pixels where `known` is 0 are left at 0.
Planes toPremultipliedPlanes(const Image& image, const Content& content, const Image* known = nullptr);

// Fills `result`, whose area lies within the planes'.
void fromPremultipliedPlanes(Planes planes, const Content& content, Image& result);

// Sets a pixel's colour from planes of grey, or of red, green and blue, times `scale`.
inline void setColour(Image& result, int x, int y, const Planes& planes, const Content& content,
                      float scale = 1) {
  for (int colour = 0; colour < result.colours(); ++colour) {
    const float value = scale * planes[content.colours == 1 ? 0 : colour](x, y);
    result.set(x, y, colour, std::clamp(value, content.min, content.max));
  }
}

}  // namespace kernreg::image
