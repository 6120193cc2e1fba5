#include "data/linear_binning.hpp"

#include <cmath>

namespace kernreg {
namespace {

constexpr double binsPerBandwidth = 32;
constexpr double maxDefaultBins = 8192;

}  // namespace

std::optional<std::size_t> binCount(Extent extent, double bandwidth, std::optional<int> asked) {
  if (!(extent.length() > 1e-290)) return 1;
  if (asked) return *asked;
  const double steps = std::max(std::ceil(binsPerBandwidth * (extent.length() / bandwidth)), 400.0);
  if (!(steps <= maxDefaultBins)) return {};
  return static_cast<std::size_t>(steps) + 1;
}

// A spare bin past the end takes the last row's share of nothing.
LinearBins::LinearBins(Extent extent, std::size_t count)
    : x(count), masses(x.size() + 1, Mass{}), extent_(extent) {
  const auto steps = static_cast<double>(x.size() - 1);
  perBin_ = steps > 0 ? steps / extent.length() : 0;
  for (std::size_t bin = 0; bin < x.size(); ++bin)
    x[bin] = extent.min + (steps > 0 ? extent.length() * (bin / steps) : 0);
  masses.truncate(x.size());
}

[[gnu::always_inline]] inline void LinearBins::add(double at, Mass mass) {
  // Rounding to the nearest whole number of place − ½ finds the bin below, or for a row that is on a
  // bin, maybe the one before, to which it then gives nothing. The first bin rounds to even, 0.
  const Double2 place = (splat(at) - extent_.min) * perBin_;
  const Double2 rounded = (place - 0.5) + roundingShift;
  const Mass upper = mass * (place - (rounded - roundingShift));
  Mass* bin = &masses[static_cast<std::uint32_t>(std::bit_cast<Int64x2>(rounded)[0])];
  bin[0] += mass - upper;
  bin[1] += upper;
}

LinearBins::LinearBins(const Sample& sample, std::size_t count) : LinearBins(sample.xExtent, count) {
  const Double2 perY{0, 1 / sample.response.scale};
  const double centre = sample.response.centre;
  const auto unitMass = [&](std::size_t row) {
    return Mass(Double2{1, 0} + (splat(sample.y[row]) - centre) * perY);
  };
  if (sample.w.empty()) {
    for (std::size_t row = 0; row < sample.rows; ++row) add(sample.x[row], unitMass(row));
    return;
  }
  for (std::size_t row = 0; row < sample.rows; ++row) {
    if (sample.w[row] > 0) add(sample.x[row], sample.w[row] * unitMass(row));
  }
}

LinearBins::LinearBins(const SortedSample& sample, std::size_t count) : LinearBins(sample.xExtent, count) {
  const Buffer<Mass> pointMasses = sample.masses();
  for (std::size_t point = 0; point < sample.points(); ++point) {
    if (pointMasses[point].weight() > 0) add(sample.x[point], pointMasses[point]);
  }
}

}  // namespace kernreg
