#include "multivariate/data/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "numerics/extent.hpp"
#include "numerics/sort.hpp"

namespace kernreg::multivariate {
namespace {

double totalCount(Values values, Values counts) {
  return counts.empty() ? static_cast<double>(values.size())
                        : std::accumulate(counts.begin(), counts.end(), 0.0);
}

double standardDeviation(Values values, Values counts) {
  const double count = totalCount(values, counts);
  return count > 1 ? momentsOf(values, counts).spread * std::sqrt(count / (count - 1)) : 0;
}

// Counts may be fractions too small to leave a spread.
double anyDeviation(Values values, Values counts) {
  const double spread = standardDeviation(values, counts);
  return spread > 0 ? spread : standardDeviation(values, {});
}

}  // namespace

double interquartileRange(Values values, Values counts) {
  return quantile(values, 0.75, counts) - quantile(values, 0.25, counts);
}

double robustSpread(Values values, Values counts) {
  const double deviation = anyDeviation(values, counts);
  const double fromQuartiles = interquartileRange(values, counts) / 1.349;
  return fromQuartiles > 0 ? std::min(deviation, fromQuartiles) : deviation;
}

double trimmedSpread(Values values, Values counts) {
  auto [ordered, order] = sortWithOrder(values);
  const double total = totalCount(values, counts);
  const double trimmed = std::ceil(0.1 * total);
  Column keptCounts(values.size());
  std::size_t kept = 0;
  double before = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double after = before + (counts.empty() ? 1 : counts[order[i]]);
    ordered[kept] = ordered[i];
    keptCounts[kept] = std::min(after, total - trimmed) - std::max(before, trimmed);
    kept += keptCounts[kept] > 0;
    before = after;
  }
  const double spread = standardDeviation(Values(ordered).first(kept), Values(keptCounts).first(kept));
  return spread > 0 ? spread : anyDeviation(values, counts);
}

double levelSpacing(Values values) {
  Column ordered = sortWithOrder(values).values;
  const auto gaps = std::unique(ordered.begin(), ordered.end()) - ordered.begin() - 1;
  return gaps == 0 ? 1 : (ordered[gaps] - ordered[0]) / static_cast<double>(gaps);
}

double centralValue(Values values, Values counts, bool commonest) {
  const auto [ordered, order] = sortWithOrder(values);
  const double half = totalCount(values, counts) / 2;
  double best = ordered[0];
  double maxTied = 0;
  double tied = 0;
  double passed = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double count = counts.empty() ? 1 : counts[order[i]];
    passed += count;
    if (!commonest && passed >= half) return ordered[i];
    tied = i > 0 && ordered[i] == ordered[i - 1] ? tied + count : count;
    if (tied <= maxTied) continue;
    maxTied = tied;
    best = ordered[i];
  }
  return best;
}

double typicalValue(Values values) {
  std::vector<double> few;
  for (std::size_t i = 0; i < values.size(); i += values.size() / 101 + 1) few.push_back(values[i]);
  return median(few);
}

}  // namespace kernreg::multivariate
