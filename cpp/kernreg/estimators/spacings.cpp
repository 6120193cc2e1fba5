#include "kernreg/estimators/spacings.hpp"

#include <cmath>

#include "kernreg/estimators/priestley_chao.hpp"

namespace kernreg {

Spacings::Spacings(const SortedSample& sample, Stretch kind)
    : stretch(kind),
      unit(sample.xExtent.length() > 0x1p-1000 ? std::ldexp(1, std::ilogb(sample.xExtent.length())) : 1),
      x(sample.points()),
      y(sample.points()) {
  Buffer<Pair> masses = sample.masses();
  std::size_t count = 0;
  for (std::size_t point = 0; point < sample.points(); ++point) {
    if (masses[point][0] == 0) continue;
    x[count] = sample.x[point];
    y[count++] = masses[point][1] / masses[point][0];
  }
  x.truncate(count);
  y.truncate(count);
  masses.truncate(count);

  // A lone point has no spacing. Any length serves once the weights are normalised.
  const auto gapBefore = [&](std::size_t i) {
    i = std::max<std::size_t>(1, std::min(i, count - 1));
    return count > 1 ? x[i] - x[i - 1] : 1;
  };
  lengths = Column(count);
  for (std::size_t i = 0; i < count; ++i) {
    lengths[i] = kind == Stretch::betweenMidpoints ? (gapBefore(i) + gapBefore(i + 1)) / 2 : gapBefore(i);
    if (i == 0 && kind == Stretch::asPrinted) lengths[i] = 0;
    masses[i] = weight(i) * Pair{1, y[i]};
  }
  tree = Tree(x, std::move(masses));
}

SmoothOptions asLocalPolynomial(SmoothOptions options) {
  options.algorithm = Algorithm::exact;
  if (!goesBySpacings(options)) return options;
  options.degree =
      options.derivative + (options.correctBoundary ? correctedPriestleyChao(options).degree : 0);
  if (options.derivative > 0) {
    // Gasser–Müller differentiates the kernel, which takes a power off a compact one.
    options.kernel = options.kernel.envelope();
    if (options.kernel.base == Kernel::Base::polynomial) {
      options.kernel.outerPower = std::max(0, options.kernel.outerPower - options.derivative);
    }
  }
  return options;
}

}  // namespace kernreg
