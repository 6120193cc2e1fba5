#pragma once

#include "image/image.hpp"

namespace kernreg::image {

// Standard deviations in grey levels, before any clipping.
struct Noise {
  // Of one channel.
  float sigma = 0;
  // Of the brightness plane, where that is more: a camera's noise is often alike in all three channels.
  float strength = 0;

  // What that leaves for each of the two colour planes, and at least what rounding to bytes adds.
  float colourVariance() const { return std::max((3 * sigma * sigma - strength * strength) / 2, 1.0F / 12); }
};

// Measures the finest detail of the image's flattest blocks. The blocks are ranked by their coarse detail
// alone, which under white noise is independent of the fine, so the choice does not bias the measure.
Noise estimateNoise(const Image& image, const Content& content);

}  // namespace kernreg::image
