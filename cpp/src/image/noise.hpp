#pragma once

#include <array>

#include "image/blocks.hpp"
#include "image/image.hpp"

namespace kernreg::image {

// The image is looked at in full, at a half and at a quarter of its size.
inline constexpr int scaleCount = 3;

// From fine to coarse: the finest detail, the rest of the highest octave, and an octave for each scale.
inline constexpr int bandCount = 2 + scaleCount;

// The noise's power in each band, before any clipping, as the variance of white noise that has the same.
// White noise has one power throughout. Blurring, demosaicing and JPEG make it rise towards the coarse end.
struct NoiseSpectrum {
  ByComponent<std::array<float, bandCount>> power{};

  // The standard deviation in one channel, in grey levels.
  float sigma(int colours) const;
};

// Measures each band in the image's flattest blocks. They are ranked by other coefficients than those that
// are measured, which in noise are independent, so the choice does not bias the measure.
NoiseSpectrum estimateNoise(const Image& image, int colours);

}  // namespace kernreg::image
