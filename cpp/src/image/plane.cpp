#include "image/plane.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// to[x] += weight × from[x], in whole vectors.
void addScaled(float* to, const float* from, float weight, int count) {
  for (int x = 0; x < count; x += laneCount) {
    storeLanes(to + x, loadLanes(to + x) + weight * loadLanes(from + x));
  }
}

}  // namespace

Plane cropped(const Plane& plane, const Rect& area) {
  Plane part(area);
  for (int y = area.top; y < area.bottom; ++y)
    std::copy_n(&plane(area.left, y), area.width(), &part(area.left, y));
  return part;
}

Plane filterAcross(const Plane& plane, std::span<const float> taps) {
  const Rect& area = plane.area();
  const int width = area.width();
  const int radius = static_cast<int>(taps.size()) / 2;
  std::vector<float> padded(width + 2 * radius + laneCount);
  Plane result(area);
  for (int y = area.top; y < area.bottom; ++y) {
    const float* row = &plane(area.left, y);
    std::fill_n(padded.begin(), radius, row[0]);
    std::fill(std::copy_n(row, width, padded.begin() + radius), padded.end(), row[width - 1]);
    for (int k = 0; k <= 2 * radius; ++k) addScaled(&result(area.left, y), &padded[k], taps[k], width);
  }
  return result;
}

Plane filterDown(const Plane& plane, std::span<const float> taps) {
  const Rect& area = plane.area();
  const int radius = static_cast<int>(taps.size()) / 2;
  Plane result(area);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int k = 0; k <= 2 * radius; ++k) {
      const int from = std::clamp(y + k - radius, area.top, area.bottom - 1);
      addScaled(&result(area.left, y), &plane(area.left, from), taps[k], area.width());
    }
  }
  return result;
}

Plane blur(const Plane& plane, float deviation, int radius) {
  std::vector<float> taps;
  float total = 0;
  for (int k = -radius; k <= radius; ++k) {
    taps.push_back(std::exp(-square(k / deviation) / 2));
    total += taps.back();
  }
  for (float& tap : taps) tap /= total;
  return filterAcross(filterDown(plane, taps), taps);
}

}  // namespace kernreg::image
