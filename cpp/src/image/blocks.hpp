#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "image/image.hpp"
#include "image/spectrum.hpp"

// The small blocks of an image in which its noise is measured.
namespace kernreg::image {

// Noise is measured in brightness, and in the two colour differences together.
enum Component { brightness, colour };
inline constexpr std::array components{brightness, colour};

template <class T>
using ByComponent = std::array<T, components.size()>;

// Positions in a `Power`.
using Band = std::vector<int>;

struct Block {
  int left = 0;
  int top = 0;
  ByComponent<Power> power{};
  // Of the channels.
  std::array<float, 3> means{};
  // How many of its samples are exactly black or white, as a share.
  float saturated = 0;
  // Whether all its channels lie so near black or white that their noise may have been clipped.
  bool nearsClipping = false;
  // The share of the noise's variance that clipping has left.
  float varianceShare = 1;

  // As it would be had the noise not been clipped.
  float meanPower(Component component, const Band& band) const;
};

float meanPower(std::span<const Block* const> blocks, Component component, const Band& band);

// Blocks on an even grid, less those that can hold no noise. They overlap in a small image, and are a
// sample of a large one. At scale s a block's sample is the sum of 2ˢ × 2ˢ pixels over 2ˢ, which leaves
// white noise its deviation.
class Blocks {
 public:
  Blocks(const Image& image, int colours, int scale);

  bool empty() const { return blocks_.empty(); }
  std::size_t size() const { return blocks_.size(); }
  const Block& operator[](std::size_t index) const { return blocks_[index]; }

  // A block's samples: 8 × 8, unless the image is narrower or lower than that.
  const Rect& shape() const { return shape_; }
  bool areSquare() const { return !empty() && shape_.width() == blockSide && shape_.height() == blockSide; }
  // The opponent colours of a block, over `shape`.
  Planes samples(const Block& block) const;

  // The frequencies (i, j) of a block, other than (0, 0), that `includes`.
  template <class Includes>
  Band band(Includes includes) const {
    Band band;
    forEachPixel(shape_, [&](int i, int j) {
      if (i + j > 0 && includes(i, j)) band.push_back(j * shape_.width() + i);
    });
    return band;
  }

  // The highest frequencies, where a picture has least of its own, and the rest.
  bool isFine(int i, int j) const;
  const Band& fine() const { return fine_; }
  const Band& coarse() const { return coarse_; }

  // The blocks, from the least `detail` to the most.
  template <class Detail>
  std::vector<const Block*> ranked(Detail detail) const {
    std::vector<float> details;
    details.reserve(size());
    for (const Block& block : blocks_) details.push_back(detail(block));
    return inOrderOf(details);
  }

  // How many of them count as the flattest.
  std::size_t flattestCount() const;

  void allowForClipping(float sigma);

 private:
  bool isVisible(const Block& block) const;
  // Fills the planes, and the block's means and signs of clipping.
  void read(Block& block, Planes& planes) const;
  void dropUnusable();
  std::vector<const Block*> inOrderOf(std::span<const float> details) const;

  const Image& image_;
  int colours_;
  int scale_;
  Rect shape_;
  Band fine_;
  Band coarse_;
  std::vector<Block> blocks_;
};

}  // namespace kernreg::image
