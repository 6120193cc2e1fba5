#include "estimators/convolution/spacings.hpp"

#include <cmath>

namespace kernreg {

Spacings::Spacings(const SortedSample& sample, Stretch kind)
    : unit(sample.xExtent.length() > 0x1p-1000 ? std::ldexp(1, std::ilogb(sample.xExtent.length())) : 1),
      x(sample.points()),
      y(sample.points()) {
  Buffer<Mass> masses = sample.masses();
  std::size_t count = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    if (masses[point].weight() == 0) continue;
    x[count] = sample.x[point];
    y[count++] = masses[point].meanY();
  }
  x.truncate(count);
  y.truncate(count);
  masses.truncate(count);

  // A lone point has no spacing. Any length serves once the weights are normalised.
  double before = count > 1 ? x[1] - x[0] : 1;
  const double perUnit = 1 / unit;
  lengths = Column(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double after = i + 1 < count ? x[i + 1] - x[i] : before;
    lengths[i] = kind == Stretch::betweenMidpoints ? (before + after) / 2 : before;
    if (i == 0 && kind == Stretch::asPrinted) lengths[i] = 0;
    masses[i] = Mass::ofRow(lengths[i] * perUnit, y[i]);
    before = after;
  }
  tree = Tree(x, std::move(masses));
}

}  // namespace kernreg
