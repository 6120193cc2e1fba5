#include "image/spectrum.hpp"

#include <cmath>
#include <numbers>

#include "numerics/numbers.hpp"

namespace kernreg::image {
namespace {

// A coefficient is fine from this share of the highest frequency upwards.
constexpr double fineFrom = 0.7;

Plane cosineBasis(int size) {
  Plane basis({0, 0, size, size});
  forEachPixel(basis.area(), [&](int frequency, int position) {
    const double scale = std::sqrt((frequency == 0 ? 1.0 : 2.0) / size);
    basis(frequency, position) = scale * std::cos(std::numbers::pi * frequency * (position + 0.5) / size);
  });
  return basis;
}

void normalise(Plane& weights) {
  float total = 0;
  forEachPixel(weights.area(), [&](int i, int j) { total += weights(i, j); });
  forEachPixel(weights.area(), [&](int i, int j) { weights(i, j) /= total; });
}

}  // namespace

Spectrum::Spectrum(int width, int height)
    : width_(width),
      height_(height),
      across_(cosineBasis(width)),
      down_(cosineBasis(height)),
      coarseWeights_({0, 0, width, height}),
      fineWeights_({0, 0, width, height}) {
  forEachPixel(fineWeights_.area(), [&](int i, int j) {
    const bool isFine = i + j >= fineFrom * (width + height - 2);
    (isFine ? fineWeights_ : coarseWeights_)(i, j) = i + j == 0 ? 0 : 1;
  });
  normalise(coarseWeights_);
  normalise(fineWeights_);
}

Detail Spectrum::measure(const Plane& block) const {
  const Rect& area = block.area();
  // Taking one sample from all changes only the constant term, and gives a flat block exactly no detail.
  const float level = block(area.left, area.top);
  std::vector<Lanes> rows(height_);
  Lanes coarse{};
  Lanes fine{};
  for (int i = 0; i < width_; i += laneCount) {
    for (int y = 0; y < height_; ++y) {
      rows[y] = Lanes{};
      for (int x = 0; x < width_; ++x)
        rows[y] += (block(area.left + x, area.top + y) - level) * across_.load(i, x);
    }
    for (int j = 0; j < height_; ++j) {
      Lanes coefficients{};
      for (int y = 0; y < height_; ++y) coefficients += down_(j, y) * rows[y];
      coarse += coarseWeights_.load(i, j) * square(coefficients);
      fine += fineWeights_.load(i, j) * square(coefficients);
    }
  }
  Detail detail;
  for (int lane = 0; lane < laneCount; ++lane) {
    detail.coarse += coarse[lane];
    detail.fine += fine[lane];
  }
  return detail;
}

}  // namespace kernreg::image
