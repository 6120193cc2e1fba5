#include "smoother/density_curve.hpp"

#include "estimators/density/density.hpp"
#include "numerics/error.hpp"

namespace kernreg {

Curve density(Column x, Column weights, WeightType type, const SmoothOptions& options, Locations locations) {
  const bool atRows = locations.kind == Targets::Kind::points;
  if (atRows) locations = {.kind = Targets::Kind::given, .at = x.copy()};
  const std::size_t rows = x.size();
  Sample sample(std::move(x), Column(rows, 0), std::move(weights), type);
  const SampleFacts facts = sample;
  if (atRows) {
    for (const auto& [row, unused] : facts.leftOut) locations.at[row] = notANumber;
  }

  const double h =
      options.adjust * (options.bandwidth > 0 ? options.bandwidth : densityBandwidth(sample, options.kernel));
  const double tail = options.kernel.isCompact() ? h : 3 * h;
  const Layout layout(std::move(locations), {facts.xExtent.min - tail, facts.xExtent.max + tail});
  const auto [kind, targets] = layout.targets();
  Estimate estimate = densityEstimate(std::move(sample), options, targets, h);
  if (kind == Targets::Kind::grid && targets.size() > 1 && targets[1] - targets[0] > tail) {
    estimate.warnings.push_back(message(
        {"The grid is too coarse for the bandwidth, ", h, ", and may miss peaks. Give more points, or at."}));
  }
  return layout.arrange(std::move(estimate), facts);
}

}  // namespace kernreg
