#include "image/resample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kernreg::image {
namespace {

struct Tap {
  int source;
  float weight;
};

double sinc(double x) {
  return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

// `distance` runs between two pixels' centres, and `size` is that of a new pixel, both in source pixels.
double filterWeight(Filter filter, double distance, double size) {
  switch (filter) {
    case Filter::area:
      return std::min(distance + 0.5, size / 2) - std::max(distance - 0.5, -size / 2);
    case Filter::linear:
      return 1 - std::abs(distance);
    case Filter::lanczos:
      return sinc(distance) * sinc(distance / lanczosReach);
  }
  __builtin_unreachable();
}

// The taps of one new pixel along one axis, on which there are source pixels from `first` to `last`.
std::vector<Tap> tapsOf(int pixel, double size, Filter filter, int first, int last) {
  const double reach = filter == Filter::area ? (size + 1) / 2 : filter == Filter::linear ? 1 : lanczosReach;
  const double centre = (pixel + 0.5) * size - 0.5;
  std::vector<Tap> taps;
  float total = 0;
  for (auto source = static_cast<int>(std::floor(centre - reach)) + 1; source < centre + reach; ++source) {
    const auto weight = static_cast<float>(filterWeight(filter, source - centre, size));
    taps.push_back({std::clamp(source, first, last), weight});
    total += weight;
  }
  for (Tap& tap : taps) tap.weight /= total;
  return taps;
}

Plane resampleAcross(const Plane& plane, double size, Filter filter, int left, int right) {
  const Rect& area = plane.area();
  std::vector<std::vector<Tap>> columns;
  for (int x = left; x < right; ++x) columns.push_back(tapsOf(x, size, filter, area.left, area.right - 1));
  Plane result({left, area.top, right, area.bottom});
  forEachPixel(result.area(), [&](int x, int y) {
    float sum = 0;
    for (const Tap& tap : columns[x - left]) sum += tap.weight * plane(tap.source, y);
    result(x, y) = sum;
  });
  return result;
}

Plane resampleDown(const Plane& plane, double size, Filter filter, int top, int bottom) {
  const Rect& area = plane.area();
  Plane result({area.left, top, area.right, bottom});
  for (int y = top; y < bottom; ++y) {
    const std::vector<Tap> taps = tapsOf(y, size, filter, area.top, area.bottom - 1);
    for (int x = area.left; x < area.right; x += laneCount) {
      Lanes sum{};
      for (const Tap& tap : taps) sum += tap.weight * plane.load(x, tap.source);
      result.store(x, y, sum);
    }
  }
  return result;
}

}  // namespace

Plane resample(const Plane& plane, const Rect& from, const Rect& to, Filter filter, const Rect& wanted) {
  const double width = 1.0 * from.width() / to.width();
  const double height = 1.0 * from.height() / to.height();
  // Only the columns' step works in vectors, so it takes the larger of the two grids.
  if (filter == Filter::area) {
    const Plane shorter = resampleDown(plane, height, filter, wanted.top, wanted.bottom);
    return resampleAcross(shorter, width, filter, wanted.left, wanted.right);
  }
  const Plane wider = resampleAcross(plane, width, filter, wanted.left, wanted.right);
  return resampleDown(wider, height, filter, wanted.top, wanted.bottom);
}

KnownPlanes reduceKnown(const Planes& planes, const Plane& known, const Rect& from, const Rect& to,
                        const Rect& wanted) {
  const auto reduce = [&](const Plane& plane) { return resample(plane, from, to, Filter::area, wanted); };
  const Plane coverage = reduce(known);
  const auto meanOfKnown = [](Lanes sum, Lanes share) { return share > 0 ? sum / share : Lanes{}; };
  Planes values;
  for (const Plane& plane : planes) values.push_back(mapPlanes(meanOfKnown, reduce(plane), coverage));
  return {std::move(values),
          mapPlanes([](Lanes share) { return share > 0 ? everyLane(1) : Lanes{}; }, coverage)};
}

}  // namespace kernreg::image
