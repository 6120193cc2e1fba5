#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "image/rect.hpp"
#include "numerics/buffer.hpp"

namespace kernreg::image {

inline constexpr float white = 255;
// What rounding to bytes adds to a sample's variance.
inline constexpr float roundingVariance = 1.0F / 12;

// An image, or a tile of one: rows of pixels of 1 to 4 samples (grey, grey and alpha, RGB, RGBA) on
// 0 to 255, held as bytes or as floats. Floats may be held on another scale, and are converted as they pass.
class Image {
 public:
  Image() = default;
  Image(const Rect& area, int channels, Buffer<std::uint8_t> bytes)
      : area_(area), channels_(channels), bytes_(std::move(bytes)) {}
  Image(const Rect& area, int channels, Buffer<float> floats, float levelsPerUnit = 1)
      : area_(area), channels_(channels), floats_(std::move(floats)), levelsPerUnit_(levelsPerUnit) {}

  // An image of the same kind, whose samples are yet to be set.
  Image blank(const Rect& area) const;

  const Rect& area() const { return area_; }
  int channels() const { return channels_; }
  int colours() const { return channels_ < 3 ? 1 : 3; }
  bool hasAlpha() const { return channels_ % 2 == 0; }
  const Buffer<std::uint8_t>& bytes() const { return bytes_; }
  const Buffer<float>& floats() const { return floats_; }

  // The grey levels that a stored 1 stands for.
  float levelsPerUnit() const { return levelsPerUnit_; }
  // Beside samples from 0 to 1, a noise level of 1 or more can only be in grey levels already.
  float inGreyLevels(float sigma) const { return sigma < 1 ? sigma * levelsPerUnit_ : sigma; }
  // Takes floats that all lie near 0 to 1, where `known` is not zero, to be on that scale.
  void detectScale(const Image* known = nullptr);

  std::size_t index(int x, int y, int channel) const {
    return (static_cast<std::size_t>(y - area_.top) * area_.width() + (x - area_.left)) * channels_ + channel;
  }

  float operator()(int x, int y, int channel = 0) const {
    return floats_.empty() ? bytes_[index(x, y, channel)] : levelsPerUnit_ * floats_[index(x, y, channel)];
  }

  float alpha(int x, int y) const { return hasAlpha() ? (*this)(x, y, channels_ - 1) : white; }

  // Bytes take a value from 0 to 255, and round it.
  void set(int x, int y, int channel, float value) {
    if (floats_.empty()) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and std::lround is a slow call
      bytes_[index(x, y, channel)] = static_cast<std::uint8_t>(value + 0.5F);
    } else {
      floats_[index(x, y, channel)] = value / levelsPerUnit_;
    }
  }

  // From an image of the same kind, exactly.
  void copyPixel(const Image& from, int x, int y) {
    for (int channel = 0; channel < channels_; ++channel) {
      if (floats_.empty()) {
        bytes_[index(x, y, channel)] = from.bytes_[from.index(x, y, channel)];
      } else {
        floats_[index(x, y, channel)] = from.floats_[from.index(x, y, channel)];
      }
    }
  }

 private:
  Rect area_;
  int channels_ = 1;
  Buffer<std::uint8_t> bytes_;
  Buffer<float> floats_;
  float levelsPerUnit_ = 1;
};

// What holds for a whole image, which each of its tiles must be told.
struct Content {
  // 1 where red, green and blue agree throughout.
  int colours = 1;
  bool translucent = false;
  // The range that results keep to: 0 to 255, unless the samples themselves leave it.
  float min = 0;
  float max = white;
  float levelsPerUnit = 1;
};

// Looks at the pixels where `known` is not zero, or at all, and refuses samples that are no brightness.
Content inspect(const Image& image, const Image* known = nullptr);

}  // namespace kernreg::image
