#pragma once

#include "image/plane.hpp"

// Between two grids of pixels that cover the same picture.
namespace kernreg::image {

enum class Filter {
  // The mean over each new pixel's square: for reducing.
  area,
  // For enlarging.
  linear,
  lanczos,
};

// How many source pixels beyond the one under a new pixel's centre the Lanczos filter reads.
inline constexpr int lanczosReach = 3;

// `from` and `to` are the whole grids. The plane is a part of the first, whose edge pixels repeat outwards,
// and `wanted` a part of the second.
Plane resample(const Plane& plane, const Rect& from, const Rect& to, Filter filter, const Rect& wanted);

struct KnownPlanes {
  Planes values;
  // 1 or 0, and 0 in the margins.
  Plane known;
};

// The mean of the known pixels under each new one. The planes are 0 where `known` is.
KnownPlanes reduceKnown(const Planes& planes, const Plane& known, const Rect& from, const Rect& to,
                        const Rect& wanted);

}  // namespace kernreg::image
