#include "estimators/quantile/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/quantile/constants.hpp"

namespace kernreg::quantile_regression {
namespace {

Indices orderByY(const Observations& rows) {
  Indices order = sortWithOrder(rows.y).order;
  const auto hasNoWeight = [&](std::uint32_t row) { return rows.weight(row) == 0; };
  order.truncate(std::remove_if(order.begin(), order.end(), hasNoWeight) - order.begin());
  return order;
}

double unitOf(Values y, const Indices& order) {
  const std::size_t outer = order.size() / 10;
  const double range = y[order[order.size() - 1 - outer]] - y[order[outer]];
  return range > 0 ? std::ldexp(1.0, std::max(std::ilogb(range), -400)) : 1;
}

Column dividedBy(double unit, Values y) {
  Column divided(y);
  for (double& value : divided) value /= unit;
  return divided;
}

Observations withResponse(Observations rows, Values y) {
  rows.y = y;
  return rows;
}

Column toLatent(const Atoms& atoms, Values y) {
  Column latent(y);
  for (double& value : latent) value = atoms.toLatent(value);
  return latent;
}

// Clips the rows from `first` to before `end`, which hold `count` observations.
void clipBlock(const Observations& rows, std::size_t first, std::size_t end, double count, Column& y) {
  const Sorted block = sortWithOrder(Values(y).subspan(first, end - first));
  Extent deciles;
  double before = 0;
  for (std::size_t i = 0; i < block.order.size(); ++i) {
    const std::size_t row = first + block.order[i];
    if (rows.weight(row) == 0) continue;
    const double after = before + rows.count(row);
    if (after > 0.1 * count && before < 0.9 * count) deciles.include(block.values[i]);
    before = after;
  }
  const double margin = fenceWidth * deciles.length();
  for (std::size_t row = first; row < end; ++row)
    y[row] = std::clamp(y[row], deciles.min - margin, deciles.max + margin);
}

Column clipped(const Observations& rows, Values latent) {
  const auto countOf = [&](std::size_t row) { return rows.weight(row) > 0 ? rows.count(row) : 0; };
  double left = 0;
  for (std::size_t row = 0; row < rows.rows(); ++row) left += countOf(row);
  const double perBlock = std::max(fenceRows, std::sqrt(left));

  Column y(latent);
  std::size_t first = 0;
  double count = 0;
  for (std::size_t point = 0; point < rows.points(); ++point) {
    const std::size_t end = rows.first(point + 1);
    for (std::size_t row = rows.first(point); row < end; ++row) count += countOf(row);
    const bool isFull = count >= perBlock && left - count >= perBlock / 2;
    if (!isFull && end < rows.rows()) continue;
    clipBlock(rows, first, end, count, y);
    first = end;
    left -= count;
    count = 0;
  }
  return y;
}

adaptive::Model fitPilot(const Observations& rows, Values latent) {
  return adaptive::fitModel(withResponse(rows, clipped(rows, latent)), {.allowHuber = false});
}

}  // namespace

Pilot::Pilot(const Observations& observations)
    : order(orderByY(observations)),
      unit(unitOf(observations.y, order)),
      y(dividedBy(unit, observations.y)),
      rows(withResponse(observations, y)),
      atoms(rows, order),
      latent(toLatent(atoms, rows.y)),
      model(fitPilot(rows, latent)) {}

}  // namespace kernreg::quantile_regression
