#pragma once

#include <array>

#include "image/noise.hpp"
#include "image/steered_passes.hpp"

// Noise that spreads over several pixels passes for detail at full size, and is nearly white in a smaller
// copy of the image. So the copies are denoised first, and each hands its change to the next larger.
namespace kernreg::image {

// What the passes are sized for at each scale, from the full size down.
using NoiseByScale = std::array<Noise, scaleCount>;

// White noise needs no scale but the first.
NoiseByScale splitIntoScales(const NoiseSpectrum& spectrum);

// How far around a pixel `denoiseByScales` reads.
int scalesReach(const NoiseByScale& noise, int passes);

// As `denoiseBySteering`. `passes` are those at full size.
Planes denoiseByScales(Planes noisy, const Plane& weight, const NoiseByScale& noise, int degree, int passes,
                       const Rect& wanted);

}  // namespace kernreg::image
