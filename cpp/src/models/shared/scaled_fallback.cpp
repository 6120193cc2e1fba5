#include "models/shared/scaled_fallback.hpp"

#include "multivariate/fallback/units.hpp"
#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg::models {
namespace {

// In −2 log likelihood.
constexpr double clearGain = 20;

double lineDeviance(const Dataset& data) {
  Column residuals = data.y.copy();
  addMultiple(residuals, -1, LinearFit(data).predict(data.x));
  return 2 * static_cast<double>(data.size()) * std::log(momentsOf(residuals, data.weights).spread);
}

}  // namespace

std::unique_ptr<ScaledFallback> ScaledFallback::create(const Dataset& data,
                                                       std::span<const ColumnScale> scales, Values lengths,
                                                       ShareOptions options, Refit refit) {
  if (!canFitLine(static_cast<double>(data.size()), data.x.columns() + 1)) return {};
  Dataset seen = data.take(rowRange(0, data.size()));
  applyScales(seen.x, scales);
  const bool anyWarp =
      std::ranges::any_of(scales, [](const ColumnScale& scale) { return scale.warp.has_value(); });
  const bool isWarped = anyWarp && lineDeviance(seen) < lineDeviance(data) - clearGain;

  const auto coordinates = [&](const Table& x) { return isWarped ? x.copy() : scaledCopy(x, scales); };
  const auto refitScaled = [&](Dataset training, const Table& locations) {
    training.x = coordinates(training.x);
    return refit(std::move(training), coordinates(locations));
  };
  const std::optional<Units> units = findUnits(data);
  options.groups = groupLabels(data, units);
  return std::make_unique<ScaledFallback>(
      Fallback(isWarped ? seen : data, options, {coordinates, lengths, refitScaled}), isWarped);
}

}  // namespace kernreg::models
