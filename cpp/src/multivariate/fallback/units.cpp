#include "multivariate/fallback/units.hpp"

#include <array>
#include <numeric>

#include "multivariate/data/copies.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/linear/linear_fit.hpp"
#include "noise/dependence.hpp"

namespace kernreg {
namespace {

constexpr double minUnits = 10;
// Distinct rows that fill more than this share of their columns' combinations are a grid.
constexpr double gridShare = 0.3;
// One column is always a grid. Beyond so many values, they are unlikely to have means of their own.
constexpr double maxValuesOfGrid = 25;
// Tied rows share nothing to speak of if their scatter accounts for this much of the variance.
constexpr double independentShare = 0.9;

bool isGrid(const Table& distinct) {
  const auto cells = static_cast<double>(distinct.rows());
  if (distinct.columns() == 1) return cells < maxValuesOfGrid;
  double combinations = 1;
  for (int j = 0; j < distinct.columns() && cells > gridShare * combinations; ++j)
    combinations *= static_cast<double>(countLabels(distinct.column(j)));
  return cells > gridShare * combinations;
}

struct Ties {
  Units units;
  Column sizes;
  noise::SumOfSquares scatter;  // of the standardised y about the means
};

std::optional<Ties> mergeTies(const Dataset& data, bool frequency, const Moments& response) {
  const std::vector<Values> keys = keysOf(data.x);
  const Indices sorted = sortRows(keys);
  std::vector<RowIndices> groups;
  forEachTie(sorted, keys, [&](RowIndices rows) { groups.push_back(rows); });
  if (groups.size() == data.size() && !frequency) return {};

  Indices firsts(groups.size());
  std::ranges::transform(groups, firsts.begin(), [](RowIndices rows) { return rows[0]; });
  Ties ties{{Column(data.size()), data.take(firsts)}, Column(groups.size()), {}};
  Dataset& means = ties.units.means;
  means.weights = Column(groups.size(), 0.0);
  for (std::size_t unit = 0; unit < groups.size(); ++unit) {
    const RowIndices rows = groups[unit];
    for (const std::uint32_t row : rows) {
      ties.units.labels[row] = static_cast<double>(unit);
      means.weights[unit] += data.weight(row);
    }
    ties.sizes[unit] = frequency ? std::max(1.0, means.weights[unit]) : static_cast<double>(rows.size());
    ties.scatter.df += ties.sizes[unit] - 1;
    if (rows.size() == 1 || means.weights[unit] == 0) continue;
    const Moments within = momentsOf(take(data.y, rows), take(data.weights, rows));
    means.y[unit] = within.mean;
    ties.scatter.ss += means.weights[unit] * square(within.spread / response.spread);
  }
  ties.units.meanSize = momentsOf(ties.sizes).mean;
  return ties;
}

// The share of the means' variance about a line that the scatter of tied rows accounts for.
double withinShareOf(const Ties& ties, const Moments& response) {
  const Dataset& means = ties.units.means;
  const auto distinct = static_cast<double>(means.size());
  Column fitted(means.size(), response.mean);
  noise::FitResiduals residuals{.df = distinct - 1, .isFirst = true};
  if (canFitLine(distinct, means.x.columns() + 1)) {
    const LinearFit line(means);
    fitted = line.predict(means.x);
    residuals.df = distinct - line.system().rank();
  }
  for (std::size_t unit = 0; unit < means.size(); ++unit)
    residuals.squares += means.weights[unit] * square((means.y[unit] - fitted[unit]) / response.spread);
  const std::array fits{residuals};
  return noise::estimateDependence({.fits = fits,
                                    .ties = ties.scatter,
                                    .distinct = distinct,
                                    .minVariance = 1e-16,
                                    .mayBeCorrelated = false})
      .withinShare;
}

}  // namespace

std::optional<Units> findUnits(const Dataset& data, bool frequency) {
  const Moments response = momentsOf(data.y, data.weights);
  if (!data.clusters.empty() || data.x.columns() == 0 || !(response.spread > 0)) return {};
  std::optional<Ties> ties = mergeTies(data, frequency, response);
  if (!ties || ties->scatter.df == 0) return {};
  Units& units = ties->units;
  if (static_cast<double>(units.means.size()) < minUnits) return {};
  if (isGrid(units.means.x) && !holdsCopies(data, frequency)) return {};
  const double withinShare = withinShareOf(*ties, response);
  if (!(withinShare < independentShare)) return {};

  Column& weights = units.means.weights;
  const double meanWeight = momentsOf(weights).mean;
  for (std::size_t unit = 0; unit < weights.size(); ++unit)
    weights[unit] /= mix(ties->sizes[unit] / units.meanSize, 1.0, withinShare);
  normaliseToMeanOne(weights);
  for (double& weight : weights) weight *= meanWeight;
  return std::move(units);
}

}  // namespace kernreg
