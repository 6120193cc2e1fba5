#pragma once

#include <optional>

#include "image/image.hpp"
#include "image/scales.hpp"

namespace kernreg::image {

enum class Method { steering, classic, bilateral };

// What is left out is chosen from the image.
struct DenoiseOptions {
  Method method = Method::steering;
  std::optional<float> sigma = {};
  // 0 to 2.
  std::optional<int> degree = {};
  std::optional<int> iterations = {};
  // The Gaussian's deviation in pixels, up to 8, for the classic and bilateral methods.
  std::optional<float> bandwidth = {};
};

// Every choice, made once for the whole image so that all tiles agree.
struct DenoisePlan {
  Content content;
  // The noise's standard deviation in one channel, on the scale that the samples are stored on.
  float sigma = 0;
  NoiseByScale noise;
  Method method = Method::steering;
  int degree = 1;
  int iterations = 0;
  // Steering has none.
  std::optional<float> bandwidth;
  // A tile that holds this many pixels around the wanted ones gives what the whole image would.
  int halo = 0;
};

DenoisePlan planDenoising(const Image& image, const DenoiseOptions& options);

// The `wanted` part of the denoised image. Alpha is kept, and so are pixels that cannot be seen.
Image denoise(const Image& tile, const DenoisePlan& plan, const Rect& wanted);

}  // namespace kernreg::image
