#include "estimators/adaptive/residual_shape.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/averaged_curve.hpp"

namespace kernreg::adaptive {
namespace {

// So many place a quantile of 0.999 to within a few percent.
constexpr std::size_t maxResiduals = 100'000;

}  // namespace

noise::Shape residualShape(const Observations& rows, const Model& model) {
  // A row that stands for several unlike ones does not show how they lie.
  if (!rows.scatter.empty()) return {};
  const Bins& bins = model.design.bins;
  const AveragedCurve curve(model, 1, 0);
  const noise::WeightModel weightModel(rows);

  const std::size_t draws = std::min(rows.rows(), maxResiduals);
  Column residuals(draws);
  Column counts(draws);
  std::size_t size = 0;
  std::size_t point = 0;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    // One row from each stretch, at a place that follows no cycle in the data.
    const std::size_t first = std::uint64_t{draw} * rows.rows() / draws;
    const std::size_t end = std::uint64_t{draw + 1} * rows.rows() / draws;
    const std::size_t row = first + (static_cast<std::uint32_t>(draw * 2654435761U) >> 8) % (end - first);
    const double weight = rows.weight(row) / rows.count(row);
    const double kept = model.weights.empty() ? rows.weight(row) : model.weights[row];
    if (kept == 0) continue;

    while (rows.first(point + 1) <= row) ++point;
    const double x = bins.scale * rows.x[point];
    const Place place = curve.locate(x);
    const double precision = weightModel.precision(weight / weightModel.unit()) / bins.averagePrecision;
    const double leverage = std::min(curve.leveragePerWeightAt(x) * weight / bins.unitWeight, 0.9);
    const double sd = std::sqrt(curve.rowVarianceAt(place) * (1 - leverage) / precision);
    const double residual = (rows.y[row] - curve.at(place)) / sd;
    if (!std::isfinite(residual)) continue;
    residuals[size] = residual;
    counts[size++] = rows.count(row);
  }
  return {Values(residuals).first(size), counts,
          std::max(1.0, model.noise.designEffect * model.clusterFactor)};
}

}  // namespace kernreg::adaptive
