#include "models/shared/effects.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/groups.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/error.hpp"

namespace kernreg::models {
namespace {

constexpr double maxLeverage = 0.9;

Table scoreProductsOfRows(int terms, const EstimatingRows& rows, double residualDf) {
  Table products(terms, terms, 0);
  const double inflation = static_cast<double>(rows.scores.size()) / residualDf;
  std::vector<LinearDesign::Entry> entries;
  for (std::size_t row = 0; row < rows.scores.size(); ++row) {
    rows.termsOf(row, entries);
    for (const auto& [term, value] : entries) {
      const double factor = inflation * square(rows.scores[row]) * value;
      for (const auto& other : entries) products(other.term, term) += factor * other.value;
    }
  }
  return products;
}

// The fit has absorbed a share h of a cluster's residuals, which is measured along the residuals themselves.
Table scoreProductsOfClusters(const Table& inverse, const EstimatingRows& rows) {
  Table products(inverse.rows(), inverse.columns(), 0);
  std::vector<LinearDesign::Entry> entries;
  forEachGroup(rows.clusters, [&](RowIndices members) {
    Column score(inverse.rows(), 0.0);
    double squares = 0;
    for (const std::uint32_t row : members) {
      rows.termsOf(row, entries);
      for (const auto& [term, value] : entries) score[term] += rows.scores[row] * value;
      if (rows.weights[row] > 0) squares += square(rows.scores[row]) / rows.weights[row];
    }
    const Indices met = rowsWhere(score.size(), [&](std::size_t term) { return score[term] != 0; });
    double explained = 0;
    for (const int term : met) explained += score[term] * dot(inverse.column(term), score);
    const double leverage = squares > 0 ? std::clamp(explained / squares, 0.0, maxLeverage) : 0;
    for (const int term : met) addMultiple(products.column(term), score[term] / (1 - leverage), score);
  });
  return products;
}

// Of each level's effect less the mean over the rows.
Column levelVariances(const LinearDesign::Part& part, const Table& covariance) {
  Column withMean(covariance.rows(), 0.0);
  for (int level = 1; level <= part.size(); ++level)
    addMultiple(withMean, part.shares[level], covariance.column(part.first + level - 1));
  Column variances(part.levels.size(), part.meanEffect(withMean));
  for (int level = 1; level <= part.size(); ++level) {
    const int term = part.first + level - 1;
    variances[level] += covariance(term, term) - 2 * withMean[term];
  }
  return variances;
}

}  // namespace

Table sandwich(const Table& inverse, const EstimatingRows& rows, double residualDf) {
  const Table products = rows.clusters.empty() ? scoreProductsOfRows(inverse.columns(), rows, residualDf)
                                               : scoreProductsOfClusters(inverse, rows);
  return product(inverse, product(products, inverse));
}

void describePart(Effects& effects, const LinearDesign::Part& part, int column, const std::string& name,
                  Values values, Values coefficients, const Covariances& covariances, double yUnit) {
  // A level that lies within one cluster fits it exactly, and the sandwich then sees no error at all.
  const auto errorOf = [&](double variance, double plain) {
    return std::sqrt(std::max({0.0, variance, part.isFactor() && covariances.clustered ? plain : 0}));
  };
  const double unit = part.isFactor() ? yUnit : yUnit / part.scale.spread;
  for (int k = 0; k < part.size(); ++k) {
    const int term = part.first + k;
    if (!std::isfinite(unit * coefficients[term] * (part.isFactor() ? 1 : part.scale.mean))) {
      fail(ErrorCode::invalidData,
           {"The coefficient of \"", name, "\" is more than a double can hold. Rescale the column."});
    }
    const double plain = covariances.plain(term, term);
    effects.coefficients.push_back(
        {column, part.isFactor() ? std::optional(part.levels[k + 1]) : std::nullopt,
         unit * coefficients[term], unit * errorOf(covariances.usual()(term, term), plain),
         unit * errorOf(covariances.robust(term, term), plain)});
  }
  if (!part.isFactor()) return;

  const Column usual = levelVariances(part, covariances.usual());
  const Column plain = levelVariances(part, covariances.plain);
  const double mean = part.meanEffect(coefficients);
  int level = 0;
  forEachGroup(values, [&](RowIndices rows) {
    effects.levels.push_back({column, part.levels[level], yUnit * (part.effectOf(level, coefficients) - mean),
                              yUnit * errorOf(usual[level], plain[level]), rows.size()});
    ++level;
  });
}

void refuseAliased(const std::string& name) {
  fail(ErrorCode::invalidData,
       {"Column \"", name,
        "\" is constant, or follows from the smooth columns and the linear ones before "
        "it, so it has no coefficient of its own."});
}

}  // namespace kernreg::models
