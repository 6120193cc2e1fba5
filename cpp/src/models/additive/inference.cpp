#include <cmath>

#include "inference/tube.hpp"
#include "models/additive/additive.hpp"
#include "multivariate/data/groups.hpp"
#include "numerics/progress_stage.hpp"
#include "smoother/grid.hpp"

namespace kernreg::models {
namespace {

// Past this, a column is all but a function of the others.
constexpr double alarmingInflation = 1e4;
// The bias of the other terms leaks into a term as their noise does, and multiplies that variance by about
// this.
constexpr double leakedBias = 1.5;
constexpr std::size_t blockRows = 4096;

// `valueAt` gives the term and its variance, which are then multiplied by `unit`.
Estimate estimateOn(Values grid, double unit, double critical, FunctionRef<Double2(double x)> valueAt) {
  Estimate estimate;
  for (Column* column : {&estimate.y, &estimate.lower, &estimate.upper, &estimate.se})
    *column = Column(grid.size());
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const Double2 found = valueAt(grid[i]);
    estimate.y[i] = unit * found[0];
    estimate.se[i] = unit * std::sqrt(found[1]);
    estimate.lower[i] = estimate.y[i] - critical * estimate.se[i];
    estimate.upper[i] = estimate.y[i] + critical * estimate.se[i];
  }
  return estimate;
}

}  // namespace

void Additive::prepareErrors(const Dataset& data, double level) {
  surrogate_ = std::make_unique<Surrogate>(data, shape_, *fit_, dispersion_);
  errorDf_ = fit_->outcome.residualDf;
  if (!data.clusters.empty())
    errorDf_ = std::clamp(static_cast<double>(countLabels(data.clusters)) - 1, 1.0, errorDf_);
  bands_.resize(shape_.smoothColumns);
  for (int j = 0; j < shape_.smoothColumns; ++j) {
    const AdditiveTerm* term = fit_->curveOf(j);
    if (term == nullptr) continue;
    if (term->curve().model().noise.df >= 1)
      bands_[j] = std::make_unique<adaptive::Band>(term->curve(), IntervalOptions{.level = level});
    if (surrogate_->inflation(j) > alarmingInflation)
      warn({"Column \"", names()[order_[j]],
            "\" follows from the others, so its term cannot be told from theirs."});
  }
}

// A curve's own band, as if the other terms were known. The band was made for the curve before it fell back,
// so the distance between the two is a possible bias. NaN if the curve leaves no noise to measure.
double Additive::termVariance(int column, double x) const {
  const AdditiveTerm* term = fit_->curveOf(column);
  if (term == nullptr) return 0;
  if (!bands_[column]) return notANumber;
  return square(bands_[column]->standardError(term->scale() * x)) +
         square(fit_->termAt(column, x) - term->at(x));
}

void Additive::describeTerms(const Dataset& data, const AdditiveOptions& options) {
  const Column coefficients = fit_->coefficients();
  const Covariances& covariances = surrogate_->covariances();
  summary_.terms.resize(order_.size());
  summary_.dfs.resize(order_.size());
  double intercept = coefficients[0];
  for (int j = 0; j < data.x.columns(); ++j) {
    const LinearDesign::Part& part = line_->design().parts()[j];
    const int column = order_[j];
    const bool isSmooth = j < shape_.smoothColumns;
    summary_.dfs[column] = isSmooth ? fit_->df(j) : part.size();
    if (!isSmooth) {
      describePart(summary_.effects, part, column, names()[column], data.x.column(j), coefficients,
                   covariances, response_.spread);
    }
    if (part.isFactor()) {
      intercept += part.meanEffect(coefficients);
      continue;
    }

    const AdditiveTerm* term = isSmooth ? fit_->curveOf(j) : nullptr;
    const double df = term != nullptr ? std::clamp(term->curve().model().noise.df, 1.0, errorDf_) : errorDf_;
    const Layout layout =
        Layout::ofGrid(Grid(extentOf(data.x.column(j)), AxisScale::linear).even(options.points));
    const Values grid = layout.targets().x;
    Estimate estimate = estimateOn(grid, response_.spread, criticalValue(options.level, df), [&](double x) {
      if (isSmooth)
        return Double2{fit_->termAt(j, x),
                       termVariance(j, x) + leakedBias * surrogate_->termVariance(j, x).excess};
      const double z = part.termAt(x);
      return Double2{coefficients[part.first] * z, covariances.usual()(part.first, part.first) * square(z)};
    });
    if (term != nullptr) {
      estimate.bandwidths = Column(grid.size());
      std::ranges::transform(grid, estimate.bandwidths.begin(),
                             [&](double x) { return term->bandwidthAt(x); });
      if (!bands_[j])
        estimate.warnings.emplace_back(
            "The curve passes through the rows, which leaves no noise to measure a band by.");
    }
    summary_.terms[column] = layout.arrange(std::move(estimate));
  }
  summary_.intercept = response_.mean + response_.spread * intercept;
}

// The surrogate's variance, and whatever the curves' own bands have beyond their surrogates', as for noise
// that varies and for bias. Each of those bands includes the error of the intercept.
Column Additive::variances(const Table& locations) const {
  Column result = surrogate_->variances(locations);
  for (std::size_t i = 0; i < result.size(); ++i) {
    double beyond = 0;
    for (int j = 0; j < shape_.smoothColumns; ++j) {
      if (!bands_[j]) continue;
      const double x = locations(i, j);
      beyond += termVariance(j, x) - surrogate_->termVariance(j, x).alone - surrogate_->interceptVariance();
    }
    result[i] += std::max(0.0, beyond);
  }
  return result;
}

Table Additive::interval(const Table& locations, const IntervalOptions& options) const {
  const bool isForRow = options.kind == IntervalOptions::Kind::prediction;
  if (isForRow && shape_.family != Family::gaussian)
    failOption("kind", {"kind \"prediction\" needs family \"gaussian\"."});
  const auto inFitOrder = [&](FunctionRef<Column(const Table&)> answer) {
    return answerInBlocks(locations, names(), blockRows,
                          [&](const Table& block) { return answer(block.takeColumns(order_)); });
  };
  ProgressStage stage(0, 0.1);
  const Column etas = inFitOrder([this](const Table& block) { return fit_->linearPredictor(block); });
  stage.advance(1);
  const Column ofEtas = inFitOrder([this](const Table& block) { return variances(block); });

  const double critical = criticalValue(options.level, errorDf_);
  Table band(locations.rows(), 4, notANumber);
  for (std::size_t i = 0; i < band.rows(); ++i) {
    if (std::isnan(etas[i])) continue;
    const double margin = critical * std::sqrt(ofEtas[i] + (isForRow ? dispersion_ : 0));
    band(i, 0) = toMean(etas[i]);
    band(i, 1) = toMean(etas[i] - margin);
    band(i, 2) = toMean(etas[i] + margin);
    band(i, 3) = response_.spread * MeanAt(shape_.family, etas[i]).variance * std::sqrt(ofEtas[i]);
  }
  return band;
}

}  // namespace kernreg::models
