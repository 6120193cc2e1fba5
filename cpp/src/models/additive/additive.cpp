#include "models/additive/additive.hpp"

#include <cmath>
#include <numeric>

#include "data/family.hpp"
#include "models/shared/far_rows.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/fallback/supported_share.hpp"
#include "multivariate/fallback/units.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

constexpr int maxCurves = 200;
constexpr int maxCoefficients = 1000;
// Each cell costs about 60 bytes while the fit runs.
constexpr double maxCells = 40'000'000;
// In lengths of the rest of a column.
constexpr double outlierGap = 100;
// Nothing flatters a fold, which chooses its own bandwidths. With a fifth fewer rows, it understates the
// curves.
constexpr double optimism = -2;

bool lists(std::span<const int> columns, int column) {
  return std::ranges::count(columns, column) > 0;
}

void checkSize(const Dataset& data, const AdditiveShape& shape, std::size_t points) {
  const int columns = data.x.columns();
  if (shape.smoothColumns > maxCurves ||
      static_cast<double>(std::max(data.size(), points)) * columns > maxCells) {
    fail(ErrorCode::tooLarge, {std::max(data.size(), points), " rows or points of ", columns,
                               " columns exceed the additive model's limit of ", maxCurves,
                               " columns with curves or ", maxCells, " cells."});
  }
}

void checkTerms(const Dataset& data, const AdditiveShape& shape) {
  std::size_t curves = 0;
  std::size_t coefficients = 0;
  for (int j = 0; j < data.x.columns(); ++j) {
    const Values x = data.x.column(j);
    if (extentOf(x).length() == 0) continue;
    (j < shape.smoothColumns ? curves : coefficients) += lists(shape.factors, j) ? countLabels(x) - 1 : 1;
  }
  if (coefficients > maxCoefficients) {
    fail(ErrorCode::tooLarge,
         {"The linear columns and the levels need ", coefficients, " coefficients, and the limit is ",
          maxCoefficients, ". Merge rare levels, or give the column as cluster."});
  }
  if (data.size() < curves + coefficients + 3) {
    fail(ErrorCode::invalidData,
         {data.size(), " rows are too few for ", curves + coefficients,
          " varying columns and levels. kernelRidge and learnMetric take more columns than rows."});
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

// Pearson's. Unweighted 0s and 1s have no other than 1, and counts are taken to have no less.
double dispersionOf(const Dataset& data, Family family, const AdditiveFit::Outcome& outcome) {
  double squares = 0;
  bool areCounts = family != Family::gaussian && extentOf(data.weights).length() == 0;
  for (std::size_t row = 0; row < data.size(); ++row) {
    const MeanAt at(family, outcome.linearPredictor[row]);
    squares += data.weights[row] * square(data.y[row] - at.mean) / std::max(at.variance, 1e-12);
    areCounts = areCounts && data.y[row] == std::floor(data.y[row]);
  }
  const double pearson = squares / outcome.residualDf;
  if (!areCounts) return pearson;
  return family == Family::binomial ? 1 : std::max(1.0, pearson);
}

}  // namespace

Additive::Additive(Dataset data, const AdditiveOptions& options) : FittedModel(data) {
  arrangeColumns(data, options);
  checkSize(data, shape_, options.points);
  prepareRows(data);
  summary_.outliers = dropOutliers(data);
  checkTerms(data, shape_);
  if (shape_.family == Family::gaussian) {
    response_ = standardise(data.y, data.weights);
  } else {
    const auto rowOf = [&](double y) { return data.inputRow(std::ranges::find(data.y, y) - data.y.begin()); };
    checkResponse(shape_.family, extentOf(data.y), rowOf);
  }
  line_ = std::make_unique<LinearFit>(data, shape_.factors, shape_.family);
  checkColumns(data, options);
  const std::optional<Units> units = findUnits(data);
  if (units && units->areCommon()) data.clusters = units->labels.copy();

  ProgressStage stage(0, options.fallback ? 0.3 : 1);
  fit_ = std::make_unique<AdditiveFit>(data, shape_, *line_);
  summary_.converged = fit_->outcome.converged;
  summary_.cycles = fit_->outcome.cycles;
  if (!summary_.converged) {
    warn({"Backfitting had not converged after ", options.maxCycles,
          " cycles, so the terms may be wrong. Raise maxIterations, or drop a "
          "column that follows from others."});
  }
  dispersion_ = dispersionOf(data, shape_.family, fit_->outcome);
  refuseOverflow(dispersion_);
  summary_.sigma = response_.spread * std::sqrt(dispersion_);
  prepareErrors(data, options.level);
  fit_->outcome.linearPredictor = {};

  stage.advance(1);
  if (options.fallback) fallBack(data, groupLabels(data, units));
  describeTerms(data, options);
  for (const Curve& term : summary_.terms) {
    if (!term.y.empty()) refuseOverflow(extentOf(term.y).length());
  }
}

void Additive::arrangeColumns(Dataset& data, const AdditiveOptions& options) {
  shape_ = {.family = options.family, .maxCycles = options.maxCycles};
  std::vector<int> others;
  for (int j = 0; j < data.x.columns(); ++j)
    (lists(options.linear, j) || lists(options.factors, j) ? others : order_).push_back(j);
  shape_.smoothColumns = static_cast<int>(order_.size());
  for (const int j : order_) {
    if (lists(options.times, j)) shape_.times.push_back(static_cast<int>(shape_.adjust.size()));
    shape_.adjust.push_back(options.adjust.empty() ? 1 : options.adjust[j].value_or(1));
  }
  for (const int j : others) {
    if (lists(options.factors, j)) shape_.factors.push_back(static_cast<int>(order_.size()));
    order_.push_back(j);
  }
  if (!std::ranges::is_sorted(order_)) data.x = data.x.takeColumns(order_);
}

void Additive::checkColumns(const Dataset& data, const AdditiveOptions& options) {
  for (int j = 0; j < data.x.columns(); ++j) {
    const LinearDesign::Part& part = line_->design().parts()[j];
    const bool isConstant = extentOf(data.x.column(j)).length() == 0;
    bool isAliased = false;
    for (int k = 0; k < part.size(); ++k) isAliased |= line_->system().isAliased(part.first + k);
    const std::string& name = names()[order_[j]];
    if ((isConstant || isAliased) && lists(options.linear, order_[j])) refuseAliased(name);
    if (isConstant) {
      warnOfConstant(order_[j]);
    } else if (isAliased && part.isFactor()) {
      warn({"Column \"", name,
            "\" follows in part from the others, so its effects cannot be told from theirs."});
    }
  }
  if (const std::size_t count = summary_.outliers; count > 0) {
    warn({"The fit leaves out ", count, count == 1 ? " row that lies" : " rows that lie",
          " far from the rest in several columns at once."});
  }
}

void Additive::fallBack(const Dataset& data, Values groups) {
  if (shape_.smoothColumns == 0 || !canFitLine(static_cast<double>(data.size()), line_->design().size()))
    return;
  // The share is that of the bandwidths as chosen, or it would undo what `adjust` asks for.
  AdditiveShape chosen = shape_;
  chosen.adjust.clear();
  const auto departures = [&](Dataset training, const LinearFit& line, const Table& heldOut) {
    normaliseToMeanOne(training.weights);
    AdditiveFit fit(training, chosen, line);
    fit.fallBack(training.x, std::vector<double>(shape_.smoothColumns, 1.0));
    Table parts = fit.departures(heldOut);
    if (shape_.family == Family::gaussian) return parts;
    // To the scale of y, along the chord from the line's mean to the model's.
    const Column linear = line.linearPredictor(heldOut);
    for (std::size_t i = 0; i < parts.rows(); ++i) {
      const std::vector<double> own = parts.row(i);
      const double whole = std::accumulate(own.begin(), own.end(), 0.0);
      const MeanAt from(shape_.family, linear[i]);
      const double rise = MeanAt(shape_.family, linear[i] + whole).mean - from.mean;
      for (int j = 0; j < parts.columns(); ++j)
        parts(i, j) *= std::abs(whole) > 1e-6 ? rise / whole : from.variance;
    }
    return parts;
  };
  const ShareOptions options{
      .factors = shape_.factors, .family = shape_.family, .groups = groups, .optimism = optimism};
  Shares shares = supportedShares(data, shape_.smoothColumns, options, departures);
  share_ = shares.overall;
  fit_->fallBack(data.x, std::move(shares.ofParts));
}

double Additive::toMean(double eta) const {
  return response_.mean + response_.spread * MeanAt(shape_.family, eta).mean;
}

Column Additive::predict(const Table& locations) const {
  constexpr std::size_t blockRows = 8192;
  return answerInBlocks(locations, names(), blockRows, [this](const Table& block) {
    Column estimates = fit_->linearPredictor(block.takeColumns(order_));
    for (double& estimate : estimates) estimate = toMean(estimate);
    return estimates;
  });
}

}  // namespace kernreg::models
