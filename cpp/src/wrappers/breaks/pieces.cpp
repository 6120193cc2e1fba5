#include "wrappers/breaks/pieces.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/pilot.hpp"
#include "wrappers/breaks/lines.hpp"

namespace kernreg::breaks {
namespace {

// y with each piece shifted to meet the one before it. A piece's end is that of the line through its last √n
// points.
Column withoutJumps(const SortedSample& whole, const std::vector<double>& cuts) {
  const PooledPoints points = pool(whole.x, whole.masses(), {.maxPoints = 1});
  const auto firstFrom = [](Values x, double cut) -> std::size_t {
    return std::ranges::lower_bound(x, cut) - x.begin();
  };
  const auto reach = [](std::size_t size) {
    return std::min(size, std::max<std::size_t>(5, static_cast<std::size_t>(std::sqrt(size))));
  };

  Column y = whole.y.copy();
  double shift = 0;
  std::size_t previous = 0;
  for (std::size_t k = 0; k < cuts.size(); ++k) {
    const double nextCut = k + 1 < cuts.size() ? cuts[k + 1] : infinity;
    const std::size_t begin = firstFrom(points.x, cuts[k]);
    const std::size_t end = firstFrom(points.x, nextCut);
    if (begin == 0 || begin == end) continue;
    const double between = mix(points.x[begin - 1], points.x[begin], 0.5);
    shift += lineAt(points, begin, begin + reach(end - begin), between) -
             lineAt(points, begin - reach(begin - previous), begin, between);
    previous = begin;
    const std::size_t endRow = whole.firstRow[firstFrom(whole.x, nextCut)];
    for (std::size_t row = whole.firstRow[firstFrom(whole.x, cuts[k])]; row < endRow; ++row) y[row] -= shift;
  }
  return y;
}

}  // namespace

Pieces::Pieces(const SortedSample& whole, const Key& key) : samples(key.cuts.size() + 1), firstPoint{0} {
  for (const double cut : key.cuts)
    firstPoint.push_back(std::ranges::lower_bound(whole.x, cut) - whole.x.begin());
  firstPoint.push_back(whole.points());

  const Column joinedY = withoutJumps(whole, key.cuts);
  Observations joined = observationsOf(whole);
  joined.y = joinedY;
  // Each piece applies it, to what it is told as well.
  joined.varianceFactor = 1;
  const std::unique_ptr<Pilot> pilot = fitPilot(joined, key.robustPasses, key.correlation);

  for (std::size_t k = 0; k < samples.size(); ++k) {
    std::optional<SortedSample> piece = whole.slice(firstPoint[k], firstPoint[k + 1]);
    if (!piece) continue;
    const double middle = piece->x[piece->points() / 2];
    const double variance = pilot->variance(middle) * whole.weightUnit / piece->weightUnit;
    piece->sharedNoise = {pilot->correlation(), variance, pilot->rowVariance(middle), pilot->residualDf()};
    samples[k] = std::make_unique<PreparedSample>(std::move(*piece));
  }
}

}  // namespace kernreg::breaks
