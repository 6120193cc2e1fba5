#pragma once

#include "image/image.hpp"

// `known` has one channel, which is 0 where a pixel is missing. Such a pixel's samples are never read.
namespace kernreg::image {

struct InpaintPlan {
  Content content;
  // As in DenoisePlan.
  int halo = 0;
};

InpaintPlan planInpainting(const Image& image, const Image& known);

// A smooth first guess at the missing pixels. It needs the whole image, since a hole may be of any size.
Image fillSmoothly(const Image& image, const Image& known, const InpaintPlan& plan);

// Refines a tile of the first guess by steering. Known pixels are kept as they are.
Image inpaint(const Image& filled, const Image& known, const InpaintPlan& plan, const Rect& wanted);

}  // namespace kernreg::image
