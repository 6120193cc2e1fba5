#include "estimators/adaptive/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "noise/bisquare.hpp"
#include "noise/constants.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/sort.hpp"

namespace kernreg::adaptive {
namespace {

constexpr double sdPerMedianDeviation = 1.4826;

// The rows' residuals over their own standard deviations, so that a noisy stretch is not taken for outliers.
class Residuals {
 public:
  Residuals(const Observations& data, const noise::WeightModel& weightModel, const Model& model)
      : data_(data), weightModel_(weightModel), model_(model), variances_(model.noise.rowVariance.copy()) {
    // But a stretch that is far noisier than its level accounts for is a burst of outliers.
    const Column& trend = model.noise.levelTrend;
    for (std::size_t bin = 0; bin < trend.size(); ++bin) variances_[bin] /= trend[bin];
    const double ceiling = median(variances_) / noise::varianceFloor;
    for (std::size_t bin = 0; bin < trend.size(); ++bin)
      variances_[bin] = trend[bin] * std::min(variances_[bin], ceiling);
  }

  // A stride at which the distinct x are few, and still enough to give the residuals' scale.
  std::size_t sampleStride() const {
    return static_cast<std::size_t>(model_.design.bins.distinctX / noise::sampledRows) + 1;
  }

  // Calls visit(row, residual, rank) for the rows of positive weight, at every `stride`-th distinct x.
  void forEach(std::size_t stride, FunctionRef<void(std::size_t, double, double)> visit) const {
    const Bins& bins = model_.design.bins;
    const Column& fit = model_.average.fit;
    int bin = 0;
    for (std::size_t index = 0; index < data_.points(); index += stride) {
      const double x = bins.scale * data_.x[index];
      while (bin + 2 < bins.size() && bins.x[bin + 1] < x) ++bin;
      const int next = std::min(bin + 1, bins.size() - 1);
      const double u = next > bin ? (x - bins.x[bin]) / (bins.x[next] - bins.x[bin]) : 0;
      const double expected = mix(fit[bin], fit[next], u);
      const double variance = mix(variances_[bin], variances_[next], u);
      for (std::size_t i = data_.first(index); i < data_.first(index + 1); ++i) {
        if (data_.weight(i) == 0) continue;
        const double precision =
            weightModel_.precision(data_.weight(i) / (data_.count(i) * weightModel_.unit()));
        visit(i, (data_.y[i] - expected) * std::sqrt(precision / (bins.averagePrecision * variance)),
              mix(bins.rank(bin), bins.rank(next), u));
      }
    }
  }

  // The size beyond which a residual is an outlier: so many times the median size. It is never below a
  // thousandth of sd(y), which on clean data is the curve's own misfit.
  double threshold(double medians, double probability = 0.5) const {
    double meanVariance = 0;
    for (const double variance : variances_) meanVariance += variance / model_.design.bins.size();
    const double min = 1e-3 * std::sqrt(model_.design.varianceOfY / meanVariance);
    return std::max({medians * sizeAt(probability, sampleStride()), min, 1e-300});
  }

 private:
  // Rows count alike whatever their weight, or one heavy row, which the fit passes through, would set the
  // scale.
  double sizeAt(double probability, std::size_t stride) const {
    std::vector<double> sizes;
    std::vector<double> counts;
    forEach(stride, [&](std::size_t i, double residual, double) {
      sizes.push_back(std::abs(residual));
      if (!data_.counts.empty()) counts.push_back(data_.count(i));
    });
    return sizes.empty() ? sizeAt(probability, 1) : quantile(sizes, probability, counts);
  }

  const Observations& data_;
  const noise::WeightModel& weightModel_;
  const Model& model_;
  Column variances_;
};

// Weighted sums that tell what clipping the residuals at a corner would do.
struct Tails {
  double rows = 0;
  double weight = 0;
  double inside = 0;  // The weight within the corner.
  double squares = 0;
  double clippedSquares = 0;
  double above = 0;  // What is clipped above,
  double below = 0;  // and below.
  double excessVariance = 0;
  double trend =
      0;  // In their difference along x, as when y is skewed away from a floor and then from a ceiling.

  // How far Huber's weights should apply, from 0 to 1.
  double strength() const {
    if (!(above > 0 && below > 0)) return 0;
    const auto ramp = [](double value) { return std::clamp(value, 0.0, 1.0); };
    const double gain = squares / clippedSquares * square(inside / weight) - 1;
    // Few rows say little of their tails.
    const double heavy = ramp(gain / noise::minTailGain - 1) * ramp(rows / noise::minTailRows - 1);
    // One tail may hold a single huge residual, and so be within its standard error of any other.
    const double error = std::min(std::sqrt(excessVariance), (above + below) / 5);
    return heavy * ramp(noise::maxTailImbalance - std::sqrt(square(above - below) + square(trend)) / error);
  }
};

Tails tailsOf(const Observations& data, const Residuals& residuals, std::size_t stride, double corner) {
  Tails tails;
  residuals.forEach(stride, [&](std::size_t i, double residual, double rank) {
    const double weight = data.weight(i);
    const double size = std::abs(residual);
    tails.rows += data.count(i);
    tails.weight += weight;
    tails.squares += weight * square(size);
    tails.clippedSquares += weight * square(std::min(size, corner));
    if (size <= corner) {
      tails.inside += weight;
    } else {
      (residual > 0 ? tails.above : tails.below) += weight * (size - corner);
      tails.trend += std::numbers::sqrt3 * (2 * rank - 1) * std::copysign(weight * (size - corner), residual);
      tails.excessVariance += square(weight * (size - corner)) / data.count(i);
    }
  });
  return tails;
}

// The share of the rows that repeat the least or the greatest y, as zeros and 0/1 outcomes do.
double shareAtExtremes(const Observations& data) {
  Extent extent;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    if (data.weight(i) > 0) extent.include(data.y[i]);
  }
  double rows = 0;
  double atExtremes = 0;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    if (data.weight(i) == 0) continue;
    rows += data.count(i);
    if (data.y[i] == extent.min || data.y[i] == extent.max) atExtremes += data.count(i);
  }
  return rows > 2 ? (atExtremes - 2) / (rows - 2) : 1;
}

}  // namespace

Reweighting rejectOutliers(const Observations& data, const noise::WeightModel& weightModel,
                           const Model& model) {
  // One of two outcomes is no outlier, however rare. And rows that pile up at one value say nothing of how
  // far the others should stray, so the median is taken among the others.
  const double piled = shareAtExtremes(data);
  if (piled >= 1) return {};
  const Residuals residuals(data, weightModel, model);
  const double reach = residuals.threshold(bisquareCutoff, (1 + piled) / 2);
  Column robustness(data.rows(), 0.0);
  double total = 0;
  double kept = 0;
  double response = 0;  // Σ ψ′: how far the weighted residuals move when the curve does.
  residuals.forEach(1, [&](std::size_t i, double residual, double) {
    const double squared = std::min(1.0, square(residual / reach));
    robustness[i] = bisquareWeight(residual / reach);
    total += robustness[i] > 0 ? data.weight(i) : 0;
    kept += data.weight(i) * robustness[i];
    response += data.weight(i) * (1 - squared) * (1 - 5 * squared);
  });
  // Residuals that have underflowed leave no row with a weight.
  if (!(kept > 0)) return {};
  response = std::max(response, kept / 2);
  return {std::move(robustness), square(kept / response), square(total / response)};
}

Reweighting downweightTails(const Observations& data, const noise::WeightModel& weightModel,
                            const Model& model) {
  if (!data.scatter.empty()) return {};

  // Most noise has light tails, which a sample shows at a fraction of the cost.
  const Residuals residuals(data, weightModel, model);
  const double corner = residuals.threshold(noise::huberCorner * sdPerMedianDeviation);
  Tails tails = tailsOf(data, residuals, residuals.sampleStride(), corner);
  if (tails.strength() > 0 && residuals.sampleStride() > 1) tails = tailsOf(data, residuals, 1, corner);
  const double strength = tails.strength();
  if (!(strength > 0) || shareAtExtremes(data) >= 1) return {};

  Column robustness(data.rows(), 0.0);
  double kept = 0;
  double weightedSquares = 0;
  residuals.forEach(1, [&](std::size_t i, double residual, double) {
    robustness[i] = mix(1.0, corner / std::max(corner, std::abs(residual)), strength);
    kept += data.weight(i) * robustness[i];
    weightedSquares += data.weight(i) * square(robustness[i] * residual);
  });
  const double response = mix(tails.weight, tails.inside, strength);
  return {std::move(robustness), square(kept / response), tails.squares / weightedSquares};
}

}  // namespace kernreg::adaptive
