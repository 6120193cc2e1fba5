#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::multivariate {
namespace {

// In lengths of a column. The fall-back is smooth, so a difference over this gives its slope.
constexpr double slopeStep = 1e-5;

}  // namespace

void Regression::prepareFallback() {
  ShareOptions share{.family = options_.family,
                     .frequency = sample_.frequency,
                     .groups = groupLabels(sample_.data, choice_.units),
                     .maxRows = 2500};
  double terms = 1;
  for (int j = 0; j < sample_.columns(); ++j) {
    const bool isFactor = sample_.maxDistance[j] == 1;
    if (isFactor) share.factors.push_back(j);
    terms += isFactor ? static_cast<double>(countLabels(sample_.data.x.column(j))) - 1 : 1;
  }
  if (!canFitLine(sample_.count(), terms)) return;

  // The share is that of the bandwidths as chosen, or it would undo what `adjust` asks for.
  Smoothing chosen = choice_.smoothing;
  std::vector<double> scales(sample_.continuous);
  for (int j = 0; j < sample_.continuous; ++j) {
    scales[j] = 1 / (chosen.window.inverseBandwidth[j] * widthPerGaussian(*chosen.window.kernel));
    chosen.window.inverseBandwidth[j] *= options_.adjust;
  }
  const auto refit = [&](Dataset training, const Table& locations) {
    const Sample rows{std::move(training), sample_.continuous, sample_.maxDistance, false, sample_.centre};
    const RowTree ownTree(rows, chosen.window);
    LocalEstimator local(rows, ownTree, chosen);
    Column estimates(locations.rows());
    for (std::size_t i = 0; i < estimates.size(); ++i)
      estimates[i] = local.fitAt(locations.row(i)) ? rows.centre + local.finish() : notANumber;
    return estimates;
  };
  const auto asTheyAre = [](const Table& locations) { return locations.copy(); };
  fallback_.emplace(sample_.data, share, Fallback::Model{asTheyAre, scales, refit, chosen.maxMean});
}

void Regression::fallBack(Table locations, std::span<double> estimates) const {
  if (!fallback_) return;
  // The line takes an ordered column for numbers.
  for (int j = sample_.continuous; j < sample_.columns(); ++j) {
    if (sample_.maxDistance[j] == 1) continue;
    std::ranges::replace(locations.column(j), unknownLevel, mix(extents_[j].min, extents_[j].max, 0.5));
  }
  for (double& estimate : estimates) estimate /= yUnit_;
  fallback_->apply(locations, locations, estimates);
  for (double& estimate : estimates) estimate *= yUnit_;
}

// Follows each local plane a step either way, and sees what the fall-back makes of it.
void Regression::fallBackSlopes(const Table& locations, Values estimates, Table& slopes) const {
  for (int j = 0; j < sample_.continuous && fallback_; ++j) {
    const std::span<double> slope = slopes.column(j);
    Column rise(locations.rows(), 0.0);
    Column run(locations.rows(), 0.0);
    for (const double direction : {-1, 1}) {
      Table moved = locations.copy();
      Column values(estimates);
      for (std::size_t i = 0; i < values.size(); ++i) {
        moved(i, j) += direction * std::max(slopeStep * extents_[j].length(), 1e-15 * std::abs(moved(i, j)));
        const double step = moved(i, j) - locations(i, j);
        values[i] += step * slope[i];
        run[i] += std::abs(step);
      }
      fallBack(std::move(moved), values);
      for (std::size_t i = 0; i < values.size(); ++i) rise[i] += direction * values[i];
    }
    for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = rise[i] / run[i];
  }
}

}  // namespace kernreg::multivariate
