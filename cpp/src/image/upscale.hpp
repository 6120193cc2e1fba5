#pragma once

#include "image/image.hpp"

namespace kernreg::image {

struct UpscalePlan {
  Content content;
  // The whole image, before and after: the second is 1 to 8 times as wide and as high.
  Rect from;
  Rect to;
  // As in DenoisePlan, in pixels of the original.
  int halo = 0;
};

UpscalePlan planUpscaling(const Image& image, int width, int height);

// The `wanted` part of the larger image. Interpolation leaves steps in slanted edges. A steered fit smooths
// them along the edge; then what it cost is added back, so that the result reduces to the original again.
Image upscale(const Image& tile, const UpscalePlan& plan, const Rect& wanted);

}  // namespace kernreg::image
