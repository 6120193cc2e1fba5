#include "kernreg/engine/gaussian_sweep.hpp"

#include <cmath>

namespace kernreg {
namespace {

// Smaller blocks do not repay the longer sums; larger ones need longer series.
constexpr std::size_t fewestWindows = 4;
constexpr std::size_t mostWindows = 512;

// The most by which a block's bandwidths may differ, as a share of them.
constexpr double widestStretch = 0.05;

using Series = std::array<double, mostMoments>;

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
    std::array<Pair, 3> total{};
    Pair first = central.sums[j];
    Pair second = central.sums[j + 1];
    for (int m = 0; m < terms; ++m) {
      const Pair third = central.sums[j + m + 2];
      const Pair factor = both(series[m]);
      total = {total[0] + factor * first, total[1] + factor * second, total[2] + factor * third};
      first = second;
      second = third;
    }
    std::ranges::copy(total, &sums.sums[j]);
  }
}

}  // namespace

GaussianSweep::Block GaussianSweep::findBlock(std::size_t first, std::size_t most) const {
  const auto [start, h] = windows_[first];
  const double sd = h / std::sqrt(summer_.kernel().outerPower);
  const double widest = (summer_.summation().highestPower <= 2 ? 2 : 1.2) * sd;

  Extent bandwidths{h, h};
  std::size_t end = first + 1;
  for (; end < std::min(windows_.size(), first + most) && windows_.centres[end] - start <= widest; ++end) {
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
  const int power = summer_.summation().highestPower;
  const int room = mostMoments - power - 2;
  const double h = block.bandwidths.least + block.bandwidths.length() / 2;
  const double r = square(h / block.bandwidths.least);
  Series largest;
  expandTilt(r * std::sqrt(summer_.kernel().outerPower) * block.centres.halfWidth / h, r - 1, room + 2,
             largest);

  double moment = factorial(power);
  for (int terms = 1; terms <= room; ++terms) {
    moment *= terms + power;
    const double leftOut = square(largest[terms]) + square(largest[terms + 1]) * (terms + power + 1);
    if (leftOut * moment <= square(summer_.summation().tolerance)) return terms;
  }
  return {};
}

std::size_t GaussianSweep::block(std::size_t first, Range range) const {
  Block block{};
  std::optional<int> terms;
  for (std::size_t most = mostWindows; !terms; most = (block.end - first) * 2 / 3) {
    block = findBlock(first, most);
    if (block.end - first < fewestWindows) return 0;
    terms = seriesTerms(block);
  }

  const int powers = summer_.summation().highestPower + 1;
  const double centre = block.centres.centre;
  const double h = block.bandwidths.least + block.bandwidths.length() / 2;
  range = summer_.pointsWithin(centre, block.centres.halfWidth + summer_.reach() * block.bandwidths.greatest,
                               range);
  LocalSums central({centre, h}, summer_.basisAt(centre, h), powers + *terms - 1);
  summer_.add(central, range);
  // The series run two sums past those that count.
  central.sums[central.powers] = central.sums[central.powers + 1] = Pair{};

  LocalSums sums(central.window, central.basis, powers);
  sums.exposure = central.exposure;
  const double rate = summer_.kernel().outerPower;
  const double unit = central.basis.halfWidth;
  Series series;
  for (std::size_t i = first; i < block.end; ++i) {
    sums.window = windows_[i];
    const Pair overH = Pair{sums.window.centre - centre, unit} / sums.window.h;
    sums.nearestSquared = square(overH[0]);
    const double stretch = sums.window.h == h ? 0 : square(unit / h) - square(overH[1]);
    expandTilt(rate * overH[0] * overH[1], rate * stretch, *terms, series);
    sumSeries(central, series, *terms, sums);
    visit_(i, range, sums);
  }
  return block.end - first;
}

}  // namespace kernreg
