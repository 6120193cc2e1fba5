#pragma once

#include "kernreg/image/image.hpp"

namespace kernreg::image {

// Standard deviations in grey levels, before any clipping.
struct Noise {
  // Of one channel.
  float sigma = 0;
  // Of the brightness plane, where that is more: a camera's noise is often alike in all three channels.
  float strength = 0;
};

// Measures the finest detail of the image's flattest blocks. The blocks are ranked by their coarse detail
// alone, which under white noise is independent of the fine, so the choice does not bias the measure.
Noise estimateNoise(const Image& image, const Content& content);

}  // namespace kernreg::image
