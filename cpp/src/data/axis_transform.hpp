#pragma once

#include "numerics/buffer.hpp"

namespace kernreg {

// x ↦ centre + width × asinh((x − centre)/width): x itself near the centre, and a logarithm far from it. It
// draws in a long tail on either side, and unlike a logarithm takes any x.
struct AsinhTransform {
  double centre = 0;
  double width = 1;

  double operator()(double x) const;
  Column operator()(Values x) const;
};

// Of a few centres and widths, those that make some values most nearly normal (Box and Cox 1964). The values
// are distinct and in increasing order.
AsinhTransform fitAsinhTransform(Values sorted);

}  // namespace kernreg
