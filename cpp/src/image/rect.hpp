#pragma once

#include <algorithm>

namespace kernreg::image {

// The pixels left ≤ x < right, top ≤ y < bottom, in the coordinates of the whole image.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }

  Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }

  Rect within(const Rect& bounds) const {
    return {std::max(left, bounds.left), std::max(top, bounds.top), std::min(right, bounds.right),
            std::min(bottom, bounds.bottom)};
  }
};

template <class Visit>
void forEachPixel(const Rect& area, Visit visit) {
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) visit(x, y);
  }
}

}  // namespace kernreg::image
