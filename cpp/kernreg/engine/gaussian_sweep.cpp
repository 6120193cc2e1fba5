#include "kernreg/engine/gaussian_sweep.hpp"

#include <cmath>

namespace kernreg {
namespace {

// Smaller blocks do not repay the longer sums; larger ones need longer series.
constexpr std::size_t fewestWindows = 4;
constexpr std::size_t mostWindows = 512;

// Sets sums[j] = Σₘ rateᵐ/m! × central[j + m], three j at a time to keep the adders busy.
void sumSeries(const LocalSums& central, int terms, double rate, LocalSums& sums) {
  std::array<double, mostMoments> series;
  series[0] = 1;
  series[1] = rate;
  const double rateSquared = rate * rate;
  for (int m = 2; m < terms; ++m)
    series[m] = series[m - 2] * (rateSquared * (reciprocals[m] * reciprocals[m - 1]));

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

// The m-th term of vʲ's series is largest at v² = m + j, where it is below bᵐ √(m + j)! / m!.
int GaussianSweep::seriesTerms(double b) const {
  const int power = summer_.summation().highestPower;
  double squaredBound = factorial(power);
  int terms = 0;
  while (squaredBound > square(summer_.summation().tolerance) && terms + power + 2 < mostMoments) {
    ++terms;
    squaredBound *= square(b * reciprocals[terms]) * (terms + power);
  }
  return terms;
}

std::size_t GaussianSweep::block(std::size_t first, Range range) const {
  const auto [start, h] = windows_[first];
  const int powers = summer_.summation().highestPower + 1;
  const double sd = h / std::sqrt(summer_.kernel().outerPower);
  const double widest = (powers <= 3 ? 2 : 1.2) * sd;

  const std::size_t last = std::min(windows_.size(), first + mostWindows);
  std::size_t end = first + 1;
  while (end < last && windows_.centres[end] - start <= widest && windows_[end].h == h) ++end;
  if (end - first < fewestWindows) return 0;

  const Frame block = Frame::around(start, windows_.centres[end - 1]);
  const int terms = seriesTerms(block.halfWidth / sd);
  range = summer_.pointsWithin(block.centre, block.halfWidth + summer_.reach() * h, range);
  LocalSums central({block.centre, h}, summer_.basisAt(block.centre, h), powers + terms - 1);
  summer_.add(central, range);
  // The series run two sums past those that count.
  central.sums[central.powers] = central.sums[central.powers + 1] = Pair{};

  LocalSums sums(central.window, central.basis, powers);
  sums.exposure = central.exposure;
  const double perSd = 1 / sd;
  const double perH = 1 / h;
  for (std::size_t i = first; i < end; ++i) {
    sums.window.centre = windows_.centres[i];
    const double offset = sums.window.centre - block.centre;
    sums.nearestSquared = square(offset * perH);
    sumSeries(central, terms, (offset * perSd) * (central.basis.halfWidth * perSd), sums);
    visit_(i, range, sums);
  }
  return end - first;
}

}  // namespace kernreg
