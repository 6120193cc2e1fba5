#include "image/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/clipping.hpp"
#include "image/colour.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// In a smaller block, noise cannot be told from the picture.
constexpr int minBlockPixels = 16;
// At full size. Each coarser scale reads four times the pixels for a block, and takes half as many.
constexpr int maxBlocks = 8192;
constexpr std::size_t minFlattest = 12;
constexpr float flattestShare = 0.05F;

// A coefficient is fine from this share of the highest frequency upwards.
constexpr double fineFrom = 0.7;
// Past this ratio of fine detail to coarse, a block holds a halftone or another fine pattern.
constexpr float largestFineRatio = 4;
constexpr float largestSaturated = 0.25F;
// JPEG blurs clipped samples away from black and white. A channel nears clipping when its mean is within
// this many of its deviations of either. Deviations past the largest are taken for the picture's.
constexpr float clippingDistance = 3;
constexpr float largestDeviation = 8;
// Noise leaves some samples between black and white. A dither or a bar code has none.
constexpr float surelyDrawn = 0.9F;

// The distance between blocks, in blocks. A whole number keeps them on a JPEG's own grid, across which its
// noise is uneven.
double spacingOf(double sideBySide, int scale) {
  const double spacing = std::sqrt(sideBySide / (maxBlocks >> scale));
  return spacing < 1.0 / 3 ? 0.5 : std::ceil(spacing);
}

}  // namespace

float Block::meanPower(Component component, const Band& band) const {
  float sum = 0;
  for (const int frequency : band) sum += power[component][frequency];
  return sum / (varianceShare * band.size());
}

float meanPower(std::span<const Block* const> blocks, Component component, const Band& band) {
  float sum = 0;
  for (const Block* block : blocks) sum += block->meanPower(component, band);
  return sum / blocks.size();
}

Blocks::Blocks(const Image& image, int colours, int scale) : image_(image), colours_(colours), scale_(scale) {
  const Rect& area = image.area();
  const int columns = area.width() >> scale;
  const int rows = area.height() >> scale;
  if (columns * rows < minBlockPixels) return;
  const int height = std::min(rows, blockPixels / std::min(columns, blockSide));
  const int width = std::min(columns, blockPixels / height);
  shape_ = {0, 0, width, height};
  fine_ = band([&](int i, int j) { return isFine(i, j); });
  coarse_ = band([&](int i, int j) { return !isFine(i, j); });

  const double spacing = spacingOf(1.0 * columns * rows / (width * height), scale);
  const Spectrum spectrum(width, height);
  Planes planes(colours, Plane(shape_));
  for (int y = 0; y + height <= rows; y += static_cast<int>(std::ceil(spacing * height))) {
    for (int x = 0; x + width <= columns; x += static_cast<int>(std::ceil(spacing * width))) {
      Block block{.left = area.left + (x << scale), .top = area.top + (y << scale)};
      if (!isVisible(block)) continue;
      read(block, planes);
      block.power[brightness] = spectrum.measure(planes[0]);
      for (int plane = 1; plane < colours; ++plane) {
        const Power power = spectrum.measure(planes[plane]);
        for (int k = 0; k < blockPixels; ++k) block.power[colour][k] += power[k] / 2;
      }
      blocks_.push_back(block);
    }
  }
  dropUnusable();
}

bool Blocks::isFine(int i, int j) const {
  return i + j >= fineFrom * (shape_.width() + shape_.height() - 2);
}

bool Blocks::isVisible(const Block& block) const {
  if (!image_.hasAlpha()) return true;
  bool visible = true;
  forEachPixel({0, 0, shape_.width() << scale_, shape_.height() << scale_},
               [&](int x, int y) { visible &= image_.alpha(block.left + x, block.top + y) > 0; });
  return visible;
}

void Blocks::read(Block& block, Planes& planes) const {
  const int side = 1 << scale_;
  const float pixels = square(side) * shape_.width() * shape_.height();
  int saturated = 0;
  block.nearsClipping = true;
  for (int channel = 0; channel < colours_; ++channel) {
    float total = 0;
    float squares = 0;
    forEachPixel(shape_, [&](int column, int row) {
      const int left = block.left + side * column;
      const int top = block.top + side * row;
      float sum = 0;
      forEachPixel({left, top, left + side, top + side}, [&](int x, int y) {
        const float sample = image_(x, y, channel);
        sum += sample;
        squares += square(sample);
        saturated += sample == 0 || sample == white;
      });
      planes[channel](column, row) = sum / side;
      total += sum;
    });
    const float mean = total / pixels;
    const float variance = std::min(squares / pixels - square(mean), square(largestDeviation));
    block.means[channel] = mean;
    block.nearsClipping &= square(std::min(mean, white - mean)) < square(clippingDistance) * variance;
  }
  block.saturated = saturated / (pixels * colours_);
  toOpponentColours(planes);
}

Planes Blocks::samples(const Block& block) const {
  Block place{.left = block.left, .top = block.top};
  Planes planes(colours_, Plane(shape_));
  read(place, planes);
  return planes;
}

void Blocks::dropUnusable() {
  // Constant blocks may be the border of a noisy photograph.
  std::erase_if(blocks_, [&](const Block& block) {
    const bool isConstant = block.power == ByComponent<Power>{};
    return isConstant || block.saturated > surelyDrawn ||
           block.meanPower(brightness, fine_) > largestFineRatio * block.meanPower(brightness, coarse_);
  });
  // Clipping leaves a block with little noise, in an amount that its mean tells poorly: such blocks are
  // used only when there are too few others.
  const auto dropWhere = [&](auto isClipped) {
    const auto clipped = static_cast<std::size_t>(std::ranges::count_if(blocks_, isClipped));
    if (size() - clipped >= std::max(minFlattest, size() / 4)) std::erase_if(blocks_, isClipped);
  };
  dropWhere([](const Block& block) { return block.saturated > largestSaturated; });
  dropWhere([](const Block& block) { return block.nearsClipping; });
}

std::vector<const Block*> Blocks::inOrderOf(std::span<const float> details) const {
  std::vector<std::pair<float, const Block*>> pairs;
  pairs.reserve(size());
  for (std::size_t k = 0; k < size(); ++k) pairs.emplace_back(details[k], &blocks_[k]);
  std::ranges::sort(pairs);
  std::vector<const Block*> order;
  order.reserve(size());
  for (const auto& [detail, block] : pairs) order.push_back(block);
  return order;
}

std::size_t Blocks::flattestCount() const {
  return std::min(size(), std::max(minFlattest, static_cast<std::size_t>(flattestShare * size())));
}

void Blocks::allowForClipping(float sigma) {
  const Clipping clipping(sigma);
  for (Block& block : blocks_) {
    if (block.saturated == 0) continue;
    block.varianceShare = 0;
    for (int channel = 0; channel < colours_; ++channel) {
      block.varianceShare += clipping.varianceShare(block.means[channel]) / colours_;
    }
  }
}

}  // namespace kernreg::image
