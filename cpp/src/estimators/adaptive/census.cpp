#include "estimators/adaptive/census.hpp"

#include <array>

#include "numerics/search.hpp"

namespace kernreg::adaptive {
namespace {

// The least x, the nine deciles and the greatest x.
using Deciles = std::array<double, 11>;

// Ten times the median distance between deciles, which neither gaps nor far-off rows can stretch.
double usualRange(const Deciles& deciles) {
  std::array<double, 10> steps{};
  int count = 0;
  for (int k = 0; k < 10; ++k) {
    const double step = deciles[k + 1] - deciles[k];
    if (step == 0) continue;
    int place = count++;
    for (; place > 0 && steps[place - 1] > step; --place) steps[place] = steps[place - 1];
    steps[place] = step;
  }
  return count == 0 ? 1 : count * steps[(count - 1) / 2];
}

// Where every entry is one row of weight 1, no pass over them is needed.
Census countRows(const Observations& data, Deciles& deciles) {
  const auto rows = static_cast<double>(data.rows());
  for (int k = 0; k < 10; ++k) {
    const auto isBefore = [&](std::size_t site) { return 10.0 * data.first(site + 1) <= k * rows; };
    deciles[k] = data.x[partitionPoint(std::size_t{0}, data.points(), isBefore)];
  }
  deciles[10] = data.x.back();
  return {rows, rows, static_cast<double>(data.points())};
}

Census countWeightedRows(const Observations& data, Deciles& deciles) {
  Census census;
  for (std::size_t site = 0; site < data.points(); ++site) {
    bool hasWeight = false;
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) {
      if (data.weight(i) == 0) continue;
      hasWeight = true;
      census.rows += data.count(i);
      census.weight += data.weight(i);
    }
    if (!hasWeight) continue;
    ++census.sites;
    deciles[10] = data.x[site];
  }
  int found = 0;
  double rows = 0;
  for (std::size_t site = 0; found < 10; ++site) {
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) {
      if (data.weight(i) > 0) rows += data.count(i);
    }
    while (found < 10 && 10 * rows > found * census.rows) deciles[found++] = data.x[site];
  }
  return census;
}

}  // namespace

Census takeCensus(const Observations& data) {
  const bool plain = data.weights.empty() && data.counts.empty();
  Deciles deciles{};
  Census census = plain ? countRows(data, deciles) : countWeightedRows(data, deciles);
  census.median = deciles[5];
  census.range = usualRange(deciles);
  return census;
}

}  // namespace kernreg::adaptive
