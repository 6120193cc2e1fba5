#pragma once

#include <array>

#include "image/plane.hpp"

namespace kernreg::image {

inline constexpr int blockSide = 8;
inline constexpr int blockPixels = blockSide * blockSide;

// The squares of a block's cosine coefficients, row by row. White noise adds its variance to each.
using Power = std::array<float, blockPixels>;

// The orthonormal cosine transform of blocks of one size, up to `blockPixels`.
class Spectrum {
 public:
  Spectrum(int width, int height);

  // The block starts at (0, 0). The constant term is left at 0.
  Power measure(const Plane& block) const;

 private:
  // Frequency by position.
  Plane across_;
  Plane down_;
};

}  // namespace kernreg::image
