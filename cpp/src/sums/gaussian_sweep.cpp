#include "sums/gaussian_sweep.hpp"

#include <cmath>

namespace kernreg {
namespace {

// Smaller blocks do not repay the longer sums; larger ones need longer series.
constexpr std::size_t minWindows = 4;
constexpr std::size_t maxWindows = 512;

// The most by which a block's bandwidths may differ, as a share of them.
constexpr double widestStretch = 0.05;

using Series = std::array<double, maxMoments>;

// The coefficients of exp(linear v + quadratic v²/2).
void expandTilt(double linear, double quadratic, int terms, Series& series) {
  series[0] = 1;
  series[1] = linear;
  if (quadratic == 0) {
    // Two steps at a time, which need not wait for one another.
    for (int m = 2; m < terms; ++m)
      series[m] = series[m - 2] * (square(linear) * (reciprocals[m] * reciprocals[m - 1]));
    return;
  }
  for (int m = 2; m < terms; ++m)
    series[m] = (linear * reciprocals[m]) * series[m - 1] + (quadratic * reciprocals[m]) * series[m - 2];
}

// Sets sums[j] = Σₘ series[m] × central[j + m], three j at a time to keep the adders busy.
void sumSeries(const LocalSums& central, const Series& series, int terms, LocalSums& sums) {
  for (int j = 0; j < sums.powers; j += 3) {
    std::array<Mass, 3> total{};
    Mass first = central.sums[j];
    Mass second = central.sums[j + 1];
    for (int m = 0; m < terms; ++m) {
      const Mass third = central.sums[j + m + 2];
      const Double2 factor = splat(series[m]);
      total = {total[0] + factor * first, total[1] + factor * second, total[2] + factor * third};
      first = second;
      second = third;
    }
    std::ranges::copy(total, &sums.sums[j]);
  }
}

}  // namespace

GaussianSweep::Block GaussianSweep::findBlock(std::size_t first, std::size_t maxCount) const {
  const auto [start, h] = windows_[first];
  const double sd = h / std::sqrt(kernelSums_.kernel().outerPower);
  const double widest = (kernelSums_.spec().highestPower <= 2 ? 2 : 1.2) * sd;

  Extent bandwidths{h, h};
  std::size_t end = first + 1;
  for (; end < std::min(windows_.size(), first + maxCount) && windows_.centres[end] - start <= widest;
       ++end) {
    Extent wider = bandwidths;
    wider.include(windows_[end].h);
    if (wider.length() > widestStretch * h) break;
    bandwidths = wider;
  }
  return {end, Frame::around(start, windows_.centres[end - 1]), bandwidths};
}

// The m-th term of vʲ's series is largest at v² = m + j, where it is below its coefficient × √(m + j)!.
// Nothing if the sums have no room for enough terms.
std::optional<int> GaussianSweep::seriesTerms(const Block& block) const {
  const int power = kernelSums_.spec().highestPower;
  const int room = maxMoments - power - 2;
  const double h = block.bandwidths.min + block.bandwidths.length() / 2;
  const double r = square(h / block.bandwidths.min);
  Series largest;
  expandTilt(r * std::sqrt(kernelSums_.kernel().outerPower) * block.centres.halfWidth / h, r - 1, room + 2,
             largest);

  double moment = factorial(power);
  for (int terms = 1; terms <= room; ++terms) {
    moment *= terms + power;
    const double leftOut = square(largest[terms]) + square(largest[terms + 1]) * (terms + power + 1);
    if (leftOut * moment <= square(kernelSums_.spec().tolerance)) return terms;
  }
  return {};
}

std::size_t GaussianSweep::block(std::size_t first, Range range) const {
  Block block{};
  std::optional<int> terms;
  for (std::size_t maxCount = maxWindows; !terms; maxCount = (block.end - first) * 2 / 3) {
    block = findBlock(first, maxCount);
    if (block.end - first < minWindows) return 0;
    terms = seriesTerms(block);
  }

  const int powers = kernelSums_.spec().highestPower + 1;
  const double centre = block.centres.centre;
  const double h = block.bandwidths.min + block.bandwidths.length() / 2;
  range = kernelSums_.pointsWithin(
      centre, block.centres.halfWidth + kernelSums_.reach() * block.bandwidths.max, range);
  LocalSums central({centre, h}, kernelSums_.basisAt(centre, h), powers + *terms - 1);
  kernelSums_.add(central, range);
  // The series run two sums past those that count.
  central.sums[central.powers] = central.sums[central.powers + 1] = Mass{};

  LocalSums sums(central.window, central.basis, powers);
  sums.absoluteWeight = central.absoluteWeight;
  const double rate = kernelSums_.kernel().outerPower;
  const double unit = central.basis.halfWidth;
  Series series;
  for (std::size_t i = first; i < block.end; ++i) {
    sums.window = windows_[i];
    const Double2 overH = Double2{sums.window.centre - centre, unit} / sums.window.h;
    sums.nearestSquared = square(overH[0]);
    const double stretch = sums.window.h == h ? 0 : square(unit / h) - square(overH[1]);
    expandTilt(rate * overH[0] * overH[1], rate * stretch, *terms, series);
    sumSeries(central, series, *terms, sums);
    visit_(i, range, sums);
  }
  return block.end - first;
}

}  // namespace kernreg
