#include "image/evenness.hpp"

#include <algorithm>

#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

constexpr std::size_t maxExamined = 96;
constexpr float quietShare = 0.04F;
constexpr std::ptrdiff_t minQuiet = 24;

// Squares, and strips that fit between lines of text or between letters.
constexpr int windowPixels = 16;
constexpr Rect windowShapes[] = {{0, 0, 4, 4}, {0, 0, 8, 2}, {0, 0, 2, 8}};

// The variance of each of a window's two parts.
using Parts = std::array<ByComponent<float>, 2>;

Parts measureWindow(const Planes& planes, const Rect& window, float varianceShare) {
  constexpr int pairs = windowPixels / 2;
  const Rect upperHalf{0, 0, window.width(), window.height() / 2};
  Parts parts{};
  for (const Plane& plane : planes) {
    const float level = plane(window.left, window.top);
    float total = 0;
    float kept = 0;
    float negated = 0;
    forEachPixel(upperHalf, [&](int x, int y) {
      const float sample = plane(window.left + x, window.top + y) - level;
      const float opposite = plane(window.right - 1 - x, window.bottom - 1 - y) - level;
      total += sample + opposite;
      kept += square(sample + opposite) / 2;
      negated += square(sample - opposite) / 2;
    });
    const Component component = &plane == &planes[0] ? brightness : colour;
    const float weight = (component == brightness ? 1 : 0.5F) / varianceShare;
    parts[0][component] += weight * std::max(0.0F, kept - square(total) / windowPixels) / (pairs - 1);
    parts[1][component] += weight * negated / pairs;
  }
  return parts;
}

std::vector<Parts> measureWindows(const Blocks& blocks) {
  const auto order = blocks.ranked([&](const Block& block) {
    return block.meanPower(brightness, blocks.coarse()) + block.meanPower(colour, blocks.coarse());
  });
  const std::size_t count = std::min(blocks.size(), 2 * blocks.flattestCount());
  std::vector<Parts> windows;
  for (std::size_t k = 0; k < count; k += 1 + count / maxExamined) {
    const Planes planes = blocks.samples(*order[k]);
    for (const Rect& shape : windowShapes) {
      const Rect corners{0, 0, blockSide - shape.right + 1, blockSide - shape.bottom + 1};
      forEachPixel(corners, [&](int x, int y) {
        const Rect window{x, y, x + shape.right, y + shape.bottom};
        windows.push_back(measureWindow(planes, window, order[k]->varianceShare));
      });
    }
  }
  return windows;
}

float median(std::span<const Parts> windows, int part, Component component) {
  std::vector<float> variances;
  variances.reserve(windows.size());
  for (const Parts& parts : windows) variances.push_back(parts[part][component]);
  const auto middle = variances.begin() + std::ssize(variances) / 2;
  std::ranges::nth_element(variances, middle);
  return *middle;
}

Evenness evennessOf(std::span<Parts> windows, Component component) {
  const auto quietCount = std::max(minQuiet, static_cast<std::ptrdiff_t>(quietShare * windows.size()));
  float quiet = 0;
  float overall = 0;
  for (int part = 0; part < 2; ++part) {
    const auto otherPart = [&](const Parts& parts) { return parts[1 - part][component]; };
    std::ranges::nth_element(windows, windows.begin() + quietCount, {}, otherPart);
    quiet += median(windows.first(quietCount), part, component) / 2;
    overall += median(windows, part, component) / 2;
  }
  return {quiet, overall > 0 ? quiet / overall : 0};
}

}  // namespace

ByComponent<Evenness> measureEvenness(const Blocks& blocks) {
  std::vector<Parts> windows = measureWindows(blocks);
  return {evennessOf(windows, brightness), evennessOf(windows, colour)};
}

}  // namespace kernreg::image
