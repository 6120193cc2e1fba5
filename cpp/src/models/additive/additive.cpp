#include "models/additive/additive.hpp"

#include <cmath>

#include "estimators/adaptive/band.hpp"
#include "inference/tube.hpp"
#include "models/additive/backfitting.hpp"
#include "models/additive/concurvity.hpp"
#include "models/shared/far_rows.hpp"
#include "numerics/error.hpp"
#include "numerics/progress_stage.hpp"
#include "smoother/grid.hpp"

namespace kernreg::models {
namespace {

constexpr int maxColumns = 200;
// Each cell costs about 50 bytes while the fit runs.
constexpr double maxCells = 40'000'000;
// Bandwidths are chosen again for as long as that lowers the residuals by this share, but only so often.
constexpr double worthAnotherChoice = 0.03;
constexpr int maxChoices = 6;
// Of sd(y); and between choices, of the noise in a mean of all the rows.
constexpr double finalTolerance = 1e-7;
constexpr double roughTolerance = 2;
// Past this, a column is all but a function of the others.
constexpr double alarmingInflation = 1e4;
// In lengths of the rest of a column.
constexpr double outlierGap = 100;

void checkSize(const Dataset& data, std::size_t points) {
  const int columns = data.x.columns();
  if (columns > maxColumns || static_cast<double>(std::max(data.size(), points)) * columns > maxCells) {
    fail(ErrorCode::tooLarge,
         {std::max(data.size(), points), " rows or points of ", columns,
          " columns exceed the additive model's limit of ", maxColumns, " columns or ", maxCells, " cells."});
  }
}

void checkRows(const Dataset& data, std::size_t terms) {
  if (data.size() < terms + 3) {
    fail(ErrorCode::invalidData,
         {data.size(), " rows are too few for an additive model of ", terms,
          " varying columns. kernelRidge and learnMetric take more columns than rows."});
  }
}

// Any term could take up the y of a row that is alone in its column. Where several could, backfitting hands
// ever larger values back and forth between them.
std::size_t dropOutliers(Dataset& data) {
  const Indices kept = nearRows(data.x, outlierGap, 2);
  const std::size_t outliers = data.size() - kept.size();
  if (outliers == 0) return 0;
  data = data.take(kept);
  normaliseToMeanOne(data.weights);
  return outliers;
}

void refuseOverflow(double value) {
  if (std::isfinite(value)) return;
  fail(ErrorCode::invalidData,
       {"A column or y spans too many orders of magnitude for an additive model. Take its logarithm."});
}

// The flat curve 0, with a band of no width.
Estimate blankEstimate(std::size_t points) {
  Estimate estimate;
  for (Column* column : {&estimate.y, &estimate.lower, &estimate.upper, &estimate.se})
    *column = Column(points, 0.0);
  return estimate;
}

}  // namespace

Additive::Additive(Dataset data, const AdditiveOptions& options) : FittedModel(data) {
  checkSize(data, options.points);
  prepareRows(data);
  summary_.outliers = dropOutliers(data);
  for (int j = 0; j < data.x.columns(); ++j) {
    if (extentOf(data.x.column(j)).length() > 0) varying_.push_back(j);
  }
  checkRows(data, varying_.size());
  warnOfConstants(data.x);
  if (const std::size_t count = summary_.outliers; count > 0) {
    warn({"The fit leaves out ", count, count == 1 ? " row that lies" : " rows that lie",
          " far from the rest in several columns at once."});
  }
  response_ = standardise(data.y, data.weights);
  summary_.intercept = response_.mean;

  for (const int j : varying_) {
    terms_.emplace_back(data.x.column(j), data.weights,
                        options.adjust.empty() ? 1 : options.adjust[j].value_or(1));
  }
  const double residualDf = fit(data, options.maxCycles);
  for (AdditiveTerm& term : terms_) term.releaseRows();
  describeTerms(data, options, residualDf);
  for (const Curve& term : summary_.terms) refuseOverflow(extentOf(term.y).length());
}

// The first choice of bandwidths takes the other terms for noise, so there are always two.
double Additive::fit(const Dataset& data, int maxCycles) {
  Backfitting backfitting(terms_, data.y, data.weights);
  double meanSquare = infinity;
  for (int choice = 0; choice < maxChoices; ++choice) {
    const ProgressStage stage(1 - std::pow(0.6, choice), 1 - std::pow(0.6, choice + 1));
    backfitting.chooseSmoothers();
    refuseOverflow(backfitting.meanSquare());
    const double noise = std::sqrt(backfitting.meanSquare() / static_cast<double>(data.size()));
    backfitting.converge(std::max(roughTolerance * noise, finalTolerance), maxCycles);
    const double before = std::exchange(meanSquare, backfitting.meanSquare());
    if (!(std::abs(meanSquare - before) > worthAnotherChoice * meanSquare)) break;
  }
  summary_.converged = backfitting.converge(finalTolerance, maxCycles);
  summary_.cycles = backfitting.cycles();
  if (!summary_.converged) {
    warn({"Backfitting had not converged after ", maxCycles,
          " cycles, so the terms may be wrong. Raise maxIterations, or drop a "
          "column that follows from others."});
  }
  const double residualDf = std::max(1.0, backfitting.residualDf());
  noiseVariance_ = backfitting.meanSquare() * static_cast<double>(data.size()) / residualDf;
  refuseOverflow(noiseVariance_);
  summary_.sigma = response_.spread * std::sqrt(noiseVariance_);
  return residualDf;
}

void Additive::describeTerms(const Dataset& data, const AdditiveOptions& options, double residualDf) {
  std::vector<double> dfs;
  dfs.reserve(terms_.size());
  for (const AdditiveTerm& term : terms_) dfs.push_back(term.df());
  const Concurvity concurvity(data.x.takeColumns(varying_), data.weights, dfs);

  const auto estimateOf = [&](int k, Values grid) {
    const AdditiveTerm& term = terms_[k];
    const double df = std::min(residualDf, term.curve().model().noise.df);
    std::optional<adaptive::Band> band;
    if (df >= 1) band.emplace(term.curve(), IntervalOptions{.level = options.level});
    const double critical = criticalValue(options.level, std::max(df, 1.0));
    Estimate estimate = blankEstimate(grid.size());
    estimate.bandwidths = Column(grid.size());
    for (std::size_t i = 0; i < grid.size(); ++i) {
      const double own = band ? band->standardError(term.scale() * grid[i]) : notANumber;
      estimate.y[i] = response_.spread * term.at(grid[i]);
      estimate.se[i] =
          response_.spread * std::sqrt(square(own) + noiseVariance_ * concurvity.excess(k, grid[i]));
      estimate.lower[i] = estimate.y[i] - critical * estimate.se[i];
      estimate.upper[i] = estimate.y[i] + critical * estimate.se[i];
      estimate.bandwidths[i] = term.curve().bandwidthAt(term.scale() * grid[i]) / term.scale();
    }
    if (!band)
      estimate.warnings.emplace_back(
          "The curve passes through the rows, which leaves no noise to measure a band by.");
    return estimate;
  };

  for (int j = 0, k = 0; j < data.x.columns(); ++j) {
    const bool varies = k < std::ssize(varying_) && varying_[k] == j;
    const Layout layout =
        Layout::ofGrid(Grid(extentOf(data.x.column(j)), AxisScale::linear).even(options.points));
    summary_.terms.push_back(
        layout.arrange(varies ? estimateOf(k, layout.targets().x) : blankEstimate(options.points)));
    summary_.dfs.push_back(varies ? dfs[k] : 0);
    if (varies && concurvity.inflation(k++) > alarmingInflation) {
      warn({"Column \"", names()[j], "\" follows from the others, so its term cannot be told from theirs."});
    }
  }
}

Column Additive::predict(const Table& locations) const {
  constexpr std::size_t blockRows = 8192;
  return answerInBlocks(locations, names(), blockRows, [this](const Table& block) {
    Column estimates(block.rows(), 0.0);
    for (std::size_t k = 0; k < terms_.size(); ++k) {
      for (std::size_t i = 0; i < block.rows(); ++i) estimates[i] += terms_[k].at(block(i, varying_[k]));
    }
    for (double& estimate : estimates) estimate = response_.mean + response_.spread * estimate;
    return estimates;
  });
}

}  // namespace kernreg::models
