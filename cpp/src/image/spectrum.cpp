#include "image/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

Plane cosineBasis(int size) {
  Plane basis({0, 0, size, size});
  forEachPixel(basis.area(), [&](int frequency, int position) {
    const double scale = std::sqrt((frequency == 0 ? 1.0 : 2.0) / size);
    basis(frequency, position) = scale * std::cos(std::numbers::pi * frequency * (position + 0.5) / size);
  });
  return basis;
}

}  // namespace

Spectrum::Spectrum(int width, int height) : across_(cosineBasis(width)), down_(cosineBasis(height)) {}

Power Spectrum::measure(const Plane& block) const {
  const int width = block.area().width();
  const int height = block.area().height();
  // Taking one sample from all changes only the constant term, and gives a flat block exactly no detail.
  const float level = block(0, 0);
  std::array<Lanes, blockPixels> rows;
  Power power{};
  for (int i = 0; i < width; i += laneCount) {
    for (int y = 0; y < height; ++y) {
      rows[y] = Lanes{};
      for (int x = 0; x < width; ++x) rows[y] += (block(x, y) - level) * across_.load(i, x);
    }
    for (int j = 0; j < height; ++j) {
      Lanes coefficients{};
      for (int y = 0; y < height; ++y) coefficients += down_(j, y) * rows[y];
      for (int lane = 0; lane < std::min(laneCount, width - i); ++lane) {
        power[j * width + i + lane] = square(coefficients[lane]);
      }
    }
  }
  power[0] = 0;
  return power;
}

}  // namespace kernreg::image
