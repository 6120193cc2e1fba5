#include "image/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "image/clipping.hpp"
#include "image/colour.hpp"
#include "image/spectrum.hpp"

namespace kernreg::image {
namespace {

constexpr int blockSide = 8;
// In a smaller block, noise cannot be told from the picture.
constexpr int minBlockPixels = 16;
constexpr double maxBlocks = 8192;
constexpr std::size_t minChosen = 12;
constexpr double chosenShare = 0.05;
// Noise adds alike to all measures of detail. One that exceeds another by this ratio shows the picture.
constexpr float largestNoiseRatio = 2;

// Past this ratio of fine detail to coarse, a block holds a halftone or another fine pattern.
constexpr float largestFineRatio = 4;

// About this share of a texture's coarse detail shows in its fine detail too.
constexpr float textureLeak = 0.05F;

struct Block {
  // Of the channels, and of the opponent planes.
  std::array<float, 3> means{};
  std::array<Detail, 3> detail{};
  // How many of its samples are exactly black or white, as a share.
  float saturated = 0;
};

std::optional<Block> measureBlock(const Image& image, const Rect& area, const Spectrum& spectrum,
                                  Planes& planes) {
  const int colours = static_cast<int>(planes.size());
  const float perPixel = 1.0F / (area.width() * area.height());
  Block block;
  bool visible = true;
  forEachPixel(area, [&](int x, int y) {
    visible = visible && image.alpha(x, y) > 0;
    for (int colour = 0; colour < colours; ++colour) {
      const float sample = image(x, y, colour);
      planes[colour](x - area.left, y - area.top) = sample;
      block.means[colour] += perPixel * sample;
      if (sample == 0 || sample == white) block.saturated += perPixel / colours;
    }
  });
  if (!visible) return std::nullopt;
  toOpponentColours(planes);
  for (int plane = 0; plane < colours; ++plane) block.detail[plane] = spectrum.measure(planes[plane]);
  return block;
}

// Blocks on an even grid. They overlap in a small image, and are a sample of a large one.
std::vector<Block> measureBlocks(const Image& image, int colours) {
  const Rect& area = image.area();
  const int height = std::min(area.height(), blockSide * blockSide / std::min(area.width(), blockSide));
  const int width = std::min(area.width(), blockSide * blockSide / height);
  if (width * height < minBlockPixels) return {};

  const double spacing =
      std::max(0.5, std::sqrt(1.0 * area.width() * area.height() / (width * height) / maxBlocks));
  const int strideAcross = static_cast<int>(std::ceil(spacing * width));
  const int strideDown = static_cast<int>(std::ceil(spacing * height));
  const Spectrum spectrum(width, height);
  Planes scratch(colours, Plane({0, 0, width, height}));
  std::vector<Block> blocks;
  for (int y = area.top; y + height <= area.bottom; y += strideDown) {
    for (int x = area.left; x + width <= area.right; x += strideAcross) {
      const auto block = measureBlock(image, {x, y, x + width, y + height}, spectrum, scratch);
      if (block) blocks.push_back(*block);
    }
  }
  return blocks;
}

// The mean detail of the flattest blocks in one plane, as it would be had the noise not been clipped.
Detail flattestDetail(const std::vector<Block>& blocks, int plane, const std::vector<float>& varianceShares) {
  std::vector<Detail> details;
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    const Detail& detail = blocks[k].detail[plane];
    details.push_back({detail.coarse / varianceShares[k], detail.fine / varianceShares[k]});
  }
  const auto wanted = static_cast<std::size_t>(chosenShare * static_cast<double>(details.size()));
  const std::size_t chosen = std::min(details.size(), std::max(minChosen, wanted));
  std::ranges::partial_sort(details, details.begin() + static_cast<std::ptrdiff_t>(chosen), {},
                            &Detail::coarse);
  Detail mean;
  for (std::size_t k = 0; k < chosen; ++k) {
    mean.coarse += details[k].coarse / chosen;
    mean.fine += details[k].fine / chosen;
  }
  // Noise is in every block. Fine detail that a quarter of them lack by far is a pattern in the others.
  const auto quartile = details.begin() + static_cast<std::ptrdiff_t>(details.size() / 4);
  std::ranges::nth_element(details, quartile, {}, &Detail::fine);
  mean.fine = std::min(mean.fine, largestNoiseRatio * quartile->fine);
  return mean;
}

float noiseVariance(const Detail& detail) {
  const float texture = std::max(0.0F, detail.coarse - detail.fine);
  return std::max(0.0F, detail.fine - textureLeak * texture);
}

std::vector<float> varianceShares(const std::vector<Block>& blocks, int colours, float sigma) {
  std::vector<float> shares(blocks.size(), 1);
  if (sigma == 0) return shares;
  const Clipping clipping(sigma);
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    if (blocks[k].saturated == 0) continue;
    shares[k] = 0;
    for (int colour = 0; colour < colours; ++colour) {
      shares[k] += clipping.varianceShare(blocks[k].means[colour]) / colours;
    }
  }
  return shares;
}

// Clipping leaves a block with little noise, in an amount that its mean tells poorly: such blocks are
// used only when there are too few others.
void dropSaturated(std::vector<Block>& blocks) {
  const auto isSaturated = [](const Block& block) { return block.saturated > 0.25F; };
  const auto saturated = static_cast<std::size_t>(std::ranges::count_if(blocks, isSaturated));
  if (blocks.size() - saturated >= std::max(minChosen, blocks.size() / 4)) std::erase_if(blocks, isSaturated);
}

}  // namespace

Noise estimateNoise(const Image& image, const Content& content) {
  const int colours = content.colours;
  std::vector<Block> blocks = measureBlocks(image, colours);
  const std::size_t measured = blocks.size();
  const std::size_t constant = std::erase_if(blocks, [](const Block& block) {
    return std::ranges::all_of(block.detail, [](const Detail& each) { return each.coarse + each.fine == 0; });
  });
  std::erase_if(blocks, [](const Block& block) {
    return block.detail[0].fine > largestFineRatio * block.detail[0].coarse;
  });
  if (blocks.empty()) return {};
  dropSaturated(blocks);

  // The allowance for clipping depends on the answer, and settles in a few rounds.
  Noise noise;
  Detail brightness;
  for (int round = 0; round < 4; ++round) {
    const std::vector<float> shares = varianceShares(blocks, colours, noise.sigma);
    brightness = flattestDetail(blocks, 0, shares);
    float variance = noiseVariance(brightness) / colours;
    for (int plane = 1; plane < colours; ++plane) {
      variance += noiseVariance(flattestDetail(blocks, plane, shares)) / colours;
    }
    const float strength = std::sqrt(std::max(variance, noiseVariance(brightness)));
    noise = {std::min(std::sqrt(variance), white), std::min(strength, white)};
  }

  // Constant blocks may be the border of a noisy photograph. But if the rest does not look like noise
  // either, this is a drawing or a page of text, and its edges were measured.
  const bool hasConstantParts = static_cast<double>(constant) >= chosenShare * static_cast<double>(measured);
  if (hasConstantParts && brightness.coarse > largestNoiseRatio * brightness.fine) return {};
  return noise;
}

}  // namespace kernreg::image
