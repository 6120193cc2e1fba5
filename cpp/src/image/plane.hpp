#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "image/lanes.hpp"
#include "image/rect.hpp"

namespace kernreg::image {

// How far to the side a window or a filter may read.
inline constexpr int largestReach = 36;

// A float for each pixel of an area. Rows have margins, at first zero, so that whole vectors can be read
// and written at the edges.
class Plane {
 public:
  static constexpr int margin = largestReach + laneCount;

  Plane() = default;
  explicit Plane(const Rect& area)
      : area_(area), stride_(area.width() + 2 * margin), values_(stride_ * area.height()) {}

  const Rect& area() const { return area_; }

  // The same for all planes of one area.
  std::ptrdiff_t index(int x, int y) const { return (y - area_.top) * stride_ + margin + (x - area_.left); }
  const float* data() const { return values_.data(); }

  float& operator()(int x, int y) { return values_[index(x, y)]; }
  const float& operator()(int x, int y) const { return values_[index(x, y)]; }
  Lanes load(int x, int y) const { return loadLanes(&(*this)(x, y)); }
  void store(int x, int y, Lanes lanes) { storeLanes(&(*this)(x, y), lanes); }

 private:
  Rect area_;
  std::ptrdiff_t stride_ = 0;
  std::vector<float> values_;
};

using Planes = std::vector<Plane>;

// Visits the first pixel of each vector. The last of a row may run into the margin.
template <class Visit>
void forEachVector(const Rect& area, Visit visit) {
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; x += laneCount) visit(x, y);
  }
}

// Applies a function of Lanes to planes of one area.
template <class Function, class... Others>
Plane mapPlanes(Function function, const Plane& first, const Others&... others) {
  Plane result(first.area());
  forEachVector(first.area(),
                [&](int x, int y) { result.store(x, y, function(first.load(x, y), others.load(x, y)...)); });
  return result;
}

inline Plane scaled(const Plane& plane, float factor) {
  return mapPlanes([factor](Lanes value) { return factor * value; }, plane);
}

// A copy of the part `area`.
Plane cropped(const Plane& plane, const Rect& area);

// Weighted sums of neighbours, by an odd number of centred taps. Edge pixels repeat outwards.
Plane filterAcross(const Plane& plane, std::span<const float> taps);
Plane filterDown(const Plane& plane, std::span<const float> taps);

// A Gaussian blur, cut off `radius` pixels away.
Plane blur(const Plane& plane, float deviation, int radius);

}  // namespace kernreg::image
