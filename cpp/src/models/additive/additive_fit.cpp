#include "models/additive/additive_fit.hpp"

#include <cmath>
#include <numeric>

#include "data/family.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

// Bandwidths are chosen again for as long as that lowers the residuals by this share, but only so often.
constexpr double worthAnotherChoice = 0.03;
constexpr int maxChoices = 6;
// Of sd(y), or on the link's scale; and between choices, of the noise in a mean of all the rows.
constexpr double finalTolerance = 1e-7;
constexpr double roughTolerance = 2;

// With a family, bandwidths are chosen again until a step moves η by less than this, as a root mean square.
// The steps that follow keep the smoothers, and end at the second.
constexpr double settledStep = 0.05;
constexpr double finalStep = 1e-6;
constexpr int maxScoringSteps = 12;
// A row's variance counts as at least this share of the mean one, or of 1, which bounds its working residual.
constexpr double varianceFloor = 0.02;

ParametricTerm parametricTermOf(const Dataset& data, const AdditiveShape& shape) {
  std::vector<int> columns(data.x.columns() - shape.smoothColumns);
  std::iota(columns.begin(), columns.end(), shape.smoothColumns);
  std::vector<int> factors = shape.factors;
  for (int& factor : factors) factor -= shape.smoothColumns;
  return {data.x.takeColumns(columns), data.weights, factors};
}

// The parametric term's coefficients, with a 0 for each smooth column after the intercept.
Column inLineOrder(Values coefficients, std::size_t smoothColumns) {
  Column all(coefficients.size() + smoothColumns, 0.0);
  all[0] = coefficients[0];
  std::ranges::copy(coefficients.subspan(1), all.begin() + 1 + smoothColumns);
  return all;
}

// Each row's variance at η, kept off 0.
Column workingVariances(Family family, Values eta, Values weights) {
  Column variances(eta.size());
  for (std::size_t row = 0; row < eta.size(); ++row) variances[row] = MeanAt(family, eta[row]).variance;
  const double mean = dot(variances, weights) / static_cast<double>(eta.size());
  const double floor = std::max(varianceFloor * std::min(mean, 1.0), 1e-12);
  for (double& variance : variances) variance = std::max(variance, floor);
  return variances;
}

}  // namespace

AdditiveFit::AdditiveFit(const Dataset& data, const AdditiveShape& shape, const LinearFit& line)
    : line_(line),
      workingWeights_(data.weights.copy()),
      workingY_(data.y.copy()),
      shifts_(line.design().size(), shape.smoothColumns, 0),
      shares_(shape.smoothColumns, 1.0) {
  const bool isGaussian = shape.family == Family::gaussian;
  const bool hasClusters = !data.clusters.empty() && extentOf(data.clusters).length() > 0;
  for (int j = 0; j < shape.smoothColumns; ++j) {
    const AdditiveTerm::Options options{.adjust = shape.adjust.empty() ? 1 : shape.adjust[j],
                                        .clusters = hasClusters ? Values(data.clusters) : Values(),
                                        .allowHuber = isGaussian,
                                        .isTime = std::ranges::count(shape.times, j) > 0};
    const bool varies = extentOf(data.x.column(j)).length() > 0;
    curves_.push_back(varies ? &terms_.emplace_back(data.x.column(j), workingWeights_, options) : nullptr);
  }

  // The line's coefficients are the start, so that the first curves do not take a steep column for noise.
  ParametricTerm parametric = parametricTermOf(data, shape);
  parametric.weigh(workingWeights_);
  Column start(Values(line.coefficients()).subspan(shape.smoothColumns));
  start[0] = line.coefficients()[0];
  const bool hasOnlyCurves = isGaussian && parametric.rank() == 1;
  Backfitting backfitting(terms_, workingY_, workingWeights_);
  backfitting.include(parametric, std::move(start), hasOnlyCurves);
  if (isGaussian) {
    fitMeans(backfitting, data, shape.maxCycles);
  } else {
    fitLikelihood(backfitting, parametric, data, shape);
  }

  coefficients_ = inLineOrder(backfitting.coefficients(), shape.smoothColumns);
  if (!hasOnlyCurves) settleCurves(parametric, data);
  outcome.linearPredictor = std::move(workingY_);
  addMultiple(outcome.linearPredictor, -1, backfitting.residuals());
  outcome.residualDf = std::max(1.0, backfitting.residualDf());
  outcome.cycles = backfitting.cycles();
  for (AdditiveTerm& term : terms_) term.releaseRows();
  workingWeights_ = {};
}

// The first choice of bandwidths takes the other terms for noise, so there are always two.
void AdditiveFit::fitMeans(Backfitting& backfitting, const Dataset& data, int maxCycles) {
  double meanSquare = infinity;
  for (int choice = 0; choice < maxChoices; ++choice) {
    const ProgressStage stage(1 - std::pow(0.6, choice), 1 - std::pow(0.6, choice + 1));
    backfitting.chooseSmoothers();
    if (!std::isfinite(backfitting.meanSquare())) return;
    const double noise = std::sqrt(backfitting.meanSquare() / static_cast<double>(data.size()));
    backfitting.converge(std::max(roughTolerance * noise, finalTolerance), maxCycles);
    const double before = std::exchange(meanSquare, backfitting.meanSquare());
    if (!(std::abs(meanSquare - before) > worthAnotherChoice * meanSquare)) break;
  }
  outcome.converged = backfitting.converge(finalTolerance, maxCycles);
}

// Local scoring (Hastie and Tibshirani 1986): backfitting of η + (y − μ)/V, with weights V.
void AdditiveFit::fitLikelihood(Backfitting& backfitting, ParametricTerm& parametric, const Dataset& data,
                                const AdditiveShape& shape) {
  // A step from a mean that is far too low overshoots, and would take many more to come back.
  const double maxEta = shape.family == Family::poisson ? std::log(2 * extentOf(data.y).max + 1) : infinity;
  Column eta = line_.linearPredictor(data.x);
  Column variances;
  const auto step = [&](bool choosesAgain) {
    for (double& value : eta) value = std::min(value, maxEta);
    if (choosesAgain) {
      variances = workingVariances(shape.family, eta, data.weights);
      for (std::size_t row = 0; row < eta.size(); ++row)
        workingWeights_[row] = data.weights[row] * variances[row];
      normaliseToMeanOne(workingWeights_);
      parametric.weigh(workingWeights_);
    }
    Column change(eta.size());
    for (std::size_t row = 0; row < eta.size(); ++row) {
      const double working = eta[row] + (data.y[row] - MeanAt(shape.family, eta[row]).mean) / variances[row];
      change[row] = working - std::exchange(workingY_[row], working);
    }
    backfitting.addToY(change);
    if (choosesAgain) backfitting.chooseSmoothers();
    outcome.converged = backfitting.converge(choosesAgain ? 1e-3 : finalTolerance, shape.maxCycles);

    double squares = 0;
    for (std::size_t row = 0; row < eta.size(); ++row) {
      const double fitted = workingY_[row] - backfitting.residuals()[row];
      squares += workingWeights_[row] * square(fitted - std::exchange(eta[row], fitted));
    }
    return std::sqrt(squares / static_cast<double>(eta.size()));
  };

  for (int choice = 0; choice < maxScoringSteps; ++choice) {
    const ProgressStage stage(1 - std::pow(0.7, choice), 1 - std::pow(0.7, choice + 1));
    if (!(step(true) > settledStep) && choice > 0) break;
  }
  double last = infinity;
  for (int done = 0; done < maxScoringSteps; ++done) {
    const double moved = step(false);
    if (!(moved > finalStep && moved < std::exchange(last, moved))) break;
  }
}

// Centres each curve under the rows' own weights, and finds its shift.
void AdditiveFit::settleCurves(const ParametricTerm& parametric, const Dataset& data) {
  for (int j = 0; j < std::ssize(curves_); ++j) {
    if (curves_[j] == nullptr) continue;
    Column departure = curves_[j]->atRows();
    const double mean = dot(departure, data.weights) / static_cast<double>(data.size());
    curves_[j]->lowerBy(mean);
    coefficients_[0] += mean;
    for (std::size_t row = 0; row < data.size(); ++row)
      departure[row] -= mean + line_.effectOf(j, data.x(row, j));
    std::ranges::copy(inLineOrder(parametric.fitTo(departure), curves_.size()), shifts_.column(j).begin());
  }
}

void AdditiveFit::fallBack(const Table& x, std::vector<double> shares) {
  shares_ = std::move(shares);
  supports_.resize(curves_.size());
  for (int j = 0; j < std::ssize(curves_); ++j) {
    if (const AdditiveTerm* curve = curves_[j]) {
      supports_[j].emplace(x.column(j), Values(), curve->bandwidthAt(curve->extent().min),
                           curve->bandwidthAt(curve->extent().max));
    }
  }
}

double AdditiveFit::termAt(int column, double x) const {
  if (curves_[column] == nullptr) return 0;
  const double own = curves_[column]->at(x);
  if (supports_.empty()) return own;
  const std::optional<ColumnSupport>& support = supports_[column];
  return mix(line_.effectOf(column, x), own, support ? shares_[column] * support->trustAt(x) : 0);
}

double AdditiveFit::df(int column) const {
  return curves_[column] == nullptr ? 0 : mix(1.0, curves_[column]->df(), shares_[column]);
}

Column AdditiveFit::coefficients() const {
  Column blended = coefficients_.copy();
  for (int j = 0; j < shifts_.columns(); ++j) addMultiple(blended, 1 - shares_[j], shifts_.column(j));
  return blended;
}

Column AdditiveFit::linearPredictor(const Table& locations) const {
  const LinearDesign& design = line_.design();
  Column values = design.evaluate(design.encode(locations), coefficients());
  for (int j = 0; j < std::ssize(curves_); ++j) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += termAt(j, locations(i, j));
  }
  return values;
}

Table AdditiveFit::departures(const Table& locations) const {
  const LinearDesign::Rows rows = line_.design().encode(locations);
  Table result(locations.rows(), shifts_.columns());
  for (int j = 0; j < result.columns(); ++j) {
    const Column shift = line_.design().evaluate(rows, shifts_.column(j));
    for (std::size_t i = 0; i < result.rows(); ++i)
      result(i, j) = termAt(j, locations(i, j)) - line_.effectOf(j, locations(i, j)) - shift[i];
  }
  return result;
}

}  // namespace kernreg::models
