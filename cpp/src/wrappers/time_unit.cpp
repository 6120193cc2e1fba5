#include "wrappers/time_unit.hpp"

#include "numerics/error.hpp"

namespace kernreg {
namespace {

// Among so many of the rows, any ordinary bandwidth finds two that are close, which spares sorting them all.
constexpr std::size_t sampledRows = 512;

// Between different values, which are in order. Infinite if there is only one.
double minGap(Values sorted) {
  double gap = infinity;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i] > sorted[i - 1]) gap = std::min(gap, sorted[i] - sorted[i - 1]);
  }
  return gap;
}

bool someAreCloserThan(PreparedSample& data, double distance) {
  const Sample* rows = data.unsorted();
  const Values x = rows != nullptr ? rows->x : data.sorted().x;
  if (minGap(sortWithOrder(x.first(std::min(x.size(), sampledRows))).values) < distance) return true;
  return minGap(data.sorted().x) < distance;
}

}  // namespace

EstimatorPointer checkTimeUnit(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner) {
  // The estimator may need the rows as they came, before this sorts them.
  EstimatorPointer estimator = inner(data);
  if (!options.bandwidth || options.span || options.given.neighbors || data.facts().xExtent.length() == 0)
    return estimator;

  // A Gaussian window reaches two bandwidths each way.
  const double bandwidth = *options.bandwidth;
  const double width = (options.kernel.isCompact() ? 2 : 4) * bandwidth * std::max(options.given.adjust, 1.0);
  if (someAreCloserThan(data, width)) return estimator;
  failOption("bandwidth",
             {"x holds dates, so bandwidth is ", bandwidth,
              " milliseconds, and no window that short holds two of them. ",
              "Give a longer duration, such as \"", bandwidth < 1000 ? bandwidth : 30, " days\"."},
             ErrorCode::tooSparse);
}

}  // namespace kernreg
