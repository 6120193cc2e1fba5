#include "multivariate/cells/pooled_estimator.hpp"

#include <numeric>

#include "multivariate/data/groups.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "multivariate/linear/linear_fit.hpp"

namespace kernreg::multivariate {
namespace {

// Squared bandwidths. What a Gaussian weighs beyond them is far less than the error of pooling.
constexpr double pooledReach = 25;

// One cell's rows, with x in bandwidths, and x and y measured from their means.
Dataset centredRows(const Sample& rows, const Window& window, RowIndices members, const Dataset& cells,
                    std::size_t cell) {
  Dataset centred{{}, Table(members.size(), rows.continuous), Column(members.size()), Column(members.size())};
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (int j = 0; j < rows.continuous; ++j)
      centred.x(i, j) = (rows.data.x(members[i], j) - cells.x(cell, j)) * window.inverseBandwidth[j];
    centred.y[i] = rows.data.y[members[i]] - cells.y[cell];
    centred.weights[i] = rows.data.weight(members[i]);
  }
  return centred;
}

// Moves a copy of one of the cell's rows to their centre of mass, and gives it all their weight.
void moveToMeans(const Sample& rows, RowIndices members, Dataset& cells, std::size_t cell) {
  double& total = cells.weights[cell] = 0;
  for (const std::uint32_t row : members) total += rows.data.weight(row);
  const auto moveToMean = [&](double& origin, Values values) {
    double shift = 0;
    for (const std::uint32_t row : members) shift += rows.data.weight(row) / total * (values[row] - origin);
    origin += shift;
  };
  for (int j = 0; j < rows.continuous; ++j) moveToMean(cells.x(cell, j), rows.data.x.column(j));
  moveToMean(cells.y[cell], rows.data.y);
}

void measureScatter(const Dataset& centred, double total, std::span<double> scatter) {
  for (std::size_t i = 0; i < centred.size(); ++i) {
    double* next = scatter.data();
    for (int j = 0; j < centred.x.columns(); ++j) {
      const double weighted = centred.weights[i] / total * centred.x(i, j);
      *next++ += weighted * centred.y[i];
      for (int k = 0; k <= j; ++k) *next++ += weighted * centred.x(i, k);
    }
  }
}

// From the residuals about the cell's own plane.
CellNoise measureNoise(const Dataset& centred, double total, Values units, bool frequency) {
  const double count = frequency ? total : static_cast<double>(centred.size());
  CellNoise noise{
      .share = std::min(1.0, frequency ? 1 / total : dot(centred.weights, centred.weights) / square(total))};
  if (count < 2) return noise;

  const LinearFit plane(centred);
  const int rank = plane.system().rank();
  Column shares = plane.predict(centred.x);  // of the mean residual
  double meanSquare = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const double residual = centred.y[i] - shares[i];
    shares[i] = centred.weights[i] / total * residual;
    meanSquare += shares[i] * residual;
  }
  if (count < rank + 1) return noise;
  noise.rowVariance = meanSquare * count / (count - rank);

  double independent = units.empty() ? count : 0;
  double squares = frequency && units.empty() ? meanSquare / total : units.empty() ? dot(shares, shares) : 0;
  forEachGroup(units, [&](RowIndices unit) {
    const Column own = take(shares, unit);
    squares += square(std::accumulate(own.begin(), own.end(), 0.0));
    ++independent;
  });
  noise.df = std::max(0.0, independent - rank);
  if (noise.df > 0) noise.meanVariance = squares * independent / noise.df;
  return noise;
}

Sample poolRows(const Sample& rows, const Window& window, const Pooling& pooling) {
  Indices order(rows.size());
  std::vector<RowIndices> members;
  std::uint32_t* next = order.data();
  const std::vector<double> sides =
      pooling.budget ? cellSides(rows, window, *pooling.budget) : std::vector<double>();
  forEachCell(rows, sides, pooling.withNoise ? Values(rows.data.clusters) : Values(), [&](RowIndices cell) {
    members.emplace_back(next, cell.size());
    next = std::ranges::copy(cell, next).out;
  });

  Indices firsts(members.size());
  std::ranges::transform(members, firsts.begin(), [](RowIndices cell) { return cell[0]; });
  Sample cells = rows.take(firsts);
  cells.frequency = false;
  cells.data.weights = Column(cells.size());
  if (pooling.budget) cells.reach = pooledReach;
  if (pooling.withScatter) {
    const int entries = rows.continuous * (rows.continuous + 3) / 2;
    checkCells(static_cast<double>(cells.size()), entries);
    cells.scatter = Table(entries + entries % 2, static_cast<int>(cells.size()), 0);
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    moveToMeans(rows, members[cell], cells.data, cell);
    if (!pooling.withScatter && !pooling.withNoise) continue;
    const Dataset centred = centredRows(rows, window, members[cell], cells.data, cell);
    const double total = cells.data.weights[cell];
    if (pooling.withScatter) measureScatter(centred, total, cells.scatter.column(static_cast<int>(cell)));
    if (pooling.withNoise)
      cells.noise.push_back(measureNoise(centred, total, take(pooling.units, members[cell]), rows.frequency));
  }
  return cells;
}

}  // namespace

PooledEstimator::PooledEstimator(const Sample& rows, const Smoothing& smoothing, const Pooling& pooling)
    : cells_(poolRows(rows, smoothing.window, pooling)),
      tree_(cells_, smoothing.window),
      local_(cells_, tree_, smoothing) {}

}  // namespace kernreg::multivariate
