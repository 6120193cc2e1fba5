#include "image/ellipses.hpp"

#include <cmath>

#include "image/colour.hpp"
#include "image/steered_passes.hpp"

namespace kernreg::image {

Ellipses steeringEllipses(const Image& guide, float sigma, int pass, int spacing) {
  const Rect& area = guide.area();
  const int colours = inspect(guide).colours;
  const float strength = std::max(guide.inGreyLevels(sigma), minSigma);
  const Steering steering = steeringOfPass(pass, strength, colours > 1);
  const double radius = steeredWindowRadius(strength);
  const auto deviation = [radius](double precision) {
    return 1 / std::sqrt(std::max(precision, 1 / (radius * radius)));
  };

  const int columns = (area.width() + spacing - 1) / spacing;
  const int rows = (area.height() + spacing - 1) / spacing;
  const auto count = static_cast<std::size_t>(columns) * rows;
  Ellipses ellipses{Column(count), Column(count), Column(count), Column(count), Column(count)};
  for (int row = 0; row < rows; ++row) {
    // One strip at a time keeps the memory small.
    const int y = std::min(area.top + row * spacing + spacing / 2, area.bottom - 1);
    const Rect strip = Rect{area.left, y, area.right, y + 1}.grown(steeredReach({.radius = 0})).within(area);
    const Kernels kernels = steerKernels(visibleColours(guide, colours, strip), steering);
    for (int column = 0; column < columns; ++column) {
      const int x = std::min(area.left + column * spacing + spacing / 2, area.right - 1);
      const double mean = (kernels.xx(x, y) + kernels.yy(x, y)) / 2;
      const double diagonal = (kernels.xx(x, y) - kernels.yy(x, y)) / 2;
      const double offDiagonal = kernels.xy(x, y);
      const double spread = std::hypot(diagonal, offDiagonal);
      const std::size_t k = static_cast<std::size_t>(row) * columns + column;
      ellipses.x[k] = x;
      ellipses.y[k] = y;
      ellipses.major[k] = deviation(mean - spread);
      ellipses.minor[k] = deviation(mean + spread);
      ellipses.angle[k] = std::atan2(-offDiagonal, -diagonal) / 2;
    }
  }
  return ellipses;
}

}  // namespace kernreg::image
