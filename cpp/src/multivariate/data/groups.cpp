#include "multivariate/data/groups.hpp"

#include <array>

#include "multivariate/data/row_order.hpp"
#include "numerics/random.hpp"

namespace kernreg {

void forEachGroup(Values labels, FunctionRef<void(RowIndices)> visit) {
  if (!labels.empty()) forEachTie(sortWithOrder(labels).order, std::array{labels}, visit);
}

std::size_t countLabels(Values labels) {
  std::size_t count = 0;
  forEachGroup(labels, [&](RowIndices) { ++count; });
  return count;
}

Groups drawGroups(const Dataset& data, Values labels) {
  // Each group is known by the first of its rows in sorted order.
  const Indices sorted = sortRows(keysOf(data));
  Indices leaders = rowRange(0, sorted.size());
  forEachGroup(take(labels, sorted), [&](RowIndices places) {
    for (const std::uint32_t place : places) leaders[place] = places[0];
  });
  Indices order = rowsWhere(sorted.size(), [&](std::size_t place) { return leaders[place] == place; });

  Indices numbers(sorted.size());
  Random random(1);
  for (std::uint32_t k = 0; k < order.size(); ++k) {
    std::swap(order[k], order[k + random.below(order.size() - k)]);
    numbers[order[k]] = k;
  }
  Groups groups{Indices(sorted.size()), order.size()};
  for (std::size_t place = 0; place < sorted.size(); ++place)
    groups.ofRow[sorted[place]] = numbers[leaders[place]];
  return groups;
}

Dataset inRunsOfClusters(Dataset data, std::size_t runLength) {
  if (data.clusters.empty()) return data;
  const Groups groups = drawGroups(data, data.clusters);
  Indices met(groups.count, 0);
  Column places(data.size());
  for (std::size_t row = 0; row < data.size(); ++row) {
    const std::uint32_t group = groups.ofRow[row];
    const std::size_t round = met[group]++ / runLength;
    places[row] = static_cast<double>(round) * static_cast<double>(groups.count) + group;
  }
  return data.take(sortWithOrder(places).order);
}

}  // namespace kernreg
