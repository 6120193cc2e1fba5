#pragma once

#include "image/image.hpp"

namespace kernreg::image {

// Steering kernels, for drawing.
struct Ellipses {
  Column x;
  Column y;
  // The deviations along and across the edge, in pixels, and no larger than the window's radius.
  Column major;
  Column minor;
  // Of the major axis, in radians from the x axis towards the y axis.
  Column angle;
};

// The kernels that `guide` gives a pass of `denoise`, counted from 0, at one pixel in each square of
// `spacing`.
Ellipses steeringEllipses(const Image& guide, float sigma, int pass, int spacing);

}  // namespace kernreg::image
