#include "kernreg/multivariate/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernreg/support/sort.hpp"

namespace kernreg::multivariate {
namespace {

// In units of the range, so that no square overflows.
double standardDeviation(Values values, Values counts) {
  const double range = extentOf(values).length();
  if (!(range > 0)) return 0;
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double weight = counts.empty() ? 1 : counts[i];
    if (weight == 0) continue;
    const double value = (values[i] - values[0]) / range;
    const double step = value - mean;
    count += weight;
    mean += step * weight / count;
    squares += weight * step * (value - mean);
  }
  return count > 1 ? range * std::sqrt(squares / (count - 1)) : 0;
}

}  // namespace

double robustSpread(Values values) {
  constexpr std::size_t mostRows = 10'000;
  const Column some = take(values, pollRows(values.size(), mostRows));
  const double fromQuartiles = (quantile(some, 0.75) - quantile(some, 0.25)) / 1.349;
  return fromQuartiles > 0 ? std::min(standardDeviation(some, {}), fromQuartiles)
                           : standardDeviation(values, {});
}

double trimmedSpread(Values values, Values counts) {
  const auto [ordered, order] = sortWithOrder(values);
  Column kept = counts.empty() ? Column(values.size(), 1) : take(counts, order);

  const double total = std::accumulate(kept.begin(), kept.end(), 0.0);
  const double trimmed = std::ceil(0.1 * total);
  double before = 0;
  for (double& count : kept) {
    const double after = before + count;
    count = std::max(0.0, std::min(after, total - trimmed) - std::max(before, trimmed));
    before = after;
  }
  const double spread = standardDeviation(ordered, kept);
  return spread > 0 ? spread : standardDeviation(values, {});
}

double levelSpacing(Values values) {
  Column ordered = sortWithOrder(values).values;
  const auto gaps = std::unique(ordered.begin(), ordered.end()) - ordered.begin() - 1;
  return gaps == 0 ? 1 : (ordered[gaps] - ordered[0]) / static_cast<double>(gaps);
}

double centralValue(Values values, bool commonest) {
  const Column ordered = sortWithOrder(values).values;
  if (!commonest) return ordered[(values.size() - 1) / 2];
  Values longest;
  for (const double* run = ordered.begin(); run != ordered.end();) {
    const double* end = std::upper_bound(run, ordered.end(), *run);
    if (end - run > std::ssize(longest)) longest = Values(run, end);
    run = end;
  }
  return longest[0];
}

}  // namespace kernreg::multivariate
