#pragma once

#include <vector>

#include "image/plane.hpp"

namespace kernreg::image {

// The mean squares of a block's coarse and fine cosine coefficients. White noise adds its variance to both.
struct Detail {
  float coarse = 0;
  float fine = 0;
};

// The orthonormal cosine transform of blocks of one size.
class Spectrum {
 public:
  Spectrum(int width, int height);

  Detail measure(const Plane& block) const;

 private:
  int width_;
  int height_;
  // Position by frequency, and then coefficient by coefficient its weight in each mean square.
  Plane across_;
  Plane down_;
  Plane coarseWeights_;
  Plane fineWeights_;
};

}  // namespace kernreg::image
