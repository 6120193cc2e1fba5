#include "models/partially_linear/robinson.hpp"

#include <cmath>

#include "models/shared/least_squares.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

using multivariate::Regression;
using multivariate::RegressionOptions;

constexpr int maxLinearColumns = 500;
// A column that smoothing leaves less than this share of is a function of z, whatever the smoother missed.
constexpr double minOwnShare = 1e-6;
// A level may have a single row, far from all others in z, of which smoothing leaves next to nothing.
constexpr double minOwnShareOfLevel = 1e-14;

struct Smoothed {
  std::unique_ptr<Regression> regression;
  Column residuals;
};

// Smooths one column after another over z, each as a step of the progress.
class Smoothings {
 public:
  Smoothings(const Dataset& data, std::span<const int> columns, int steps)
      : data_(data), z_(data.x.takeColumns(columns)), steps_(steps) {
    for (const int j : columns) names_.push_back(data.names[j]);
  }

  Smoothed operator()(Values values, RegressionOptions options, const Regression* like = nullptr) {
    const double start = done_++;
    ProgressStage stage(start / steps_, (start + 0.7) / steps_);
    const bool isWeighted = extentOf(data_.weights).length() > 0;
    Dataset rows{names_,
                 z_.copy(),
                 Column(values),
                 isWeighted ? data_.weights.copy() : Column(),
                 {},
                 data_.clusters.copy()};
    options.repeats = steps_;
    Smoothed result{std::make_unique<Regression>(std::move(rows), std::move(options), like), Column(values)};
    stage.advance(done_ / steps_);
    addMultiple(result.residuals, -1, result.regression->predict(z_));
    return result;
  }

 private:
  const Dataset& data_;
  std::vector<std::string> names_;
  Table z_;
  double steps_;
  double done_ = 0;
};

std::vector<int> placesOf(std::span<const int> columns, std::span<const int> among) {
  std::vector<int> places;
  for (const int j : columns) places.push_back(static_cast<int>(std::ranges::find(among, j) - among.begin()));
  return places;
}

}  // namespace

bool PartiallyLinearOptions::choosesBandwidths() const {
  const bool allGiven =
      !smoothing.bandwidths.empty() && std::ranges::count(smoothing.bandwidths, std::optional<double>()) == 0;
  return smoothing.rule == multivariate::BandwidthRule::automatic && !allGiven && !smoothing.span &&
         smoothing.matrix.empty() && linearSmoothing.empty();
}

Robinson::Robinson(Dataset data, const PartiallyLinearOptions& options)
    : FittedModel(data), linear_(options.linear), smooth_(options.smooth) {
  prepareRows(data);
  const Table linear = data.x.takeColumns(linear_);
  design_ = std::make_unique<LinearDesign>(linear, data.weights, placesOf(options.factors, linear_));
  const int count = design_->size() - 1;
  if (count > maxLinearColumns) {
    failOption("linear", {count, " linear columns and levels exceed the limit of ", maxLinearColumns, "."},
               ErrorCode::tooLarge);
  }
  if (data.size() < count + smooth_.size() + 2) {
    fail(ErrorCode::invalidData,
         {data.size(), " rows are too few for ", count, " linear and ", smooth_.size(), " smooth columns."});
  }
  checkCells(static_cast<double>(data.size()), count);
  response_ = standardise(data.y);
  const LinearDesign::Rows rows = design_->encode(linear);
  const auto lessLinearPart = [&] {
    Column rest = data.y.copy();
    addMultiple(rest, -1, design_->evaluate(rows, coefficients_));
    return rest;
  };

  // A window that the data choose is chosen once, for y less a first guess of the linear part. It then serves
  // every column, so that their smooths cancel however large β is.
  const bool sharesWindow = options.choosesBandwidths();
  coefficients_ = sharesWindow ? firstGuess(data, options) : Column(design_->size(), 0.0);
  Smoothings smooth(data, smooth_, count + (sharesWindow ? 2 : 1));
  auto [ofY, residuals] = smooth(lessLinearPart(), options.smoothing);
  Table own(data.size(), design_->size(), 0);
  for (int term = 1; term <= count; ++term) {
    Column unit(design_->size(), 0.0);
    unit[term] = 1;
    Smoothed column =
        smooth(design_->evaluate(rows, unit),
               options.linearSmoothing.empty() ? options.smoothing : options.linearSmoothing.at(term - 1),
               sharesWindow ? ofY.get() : nullptr);
    std::ranges::copy(column.residuals, own.column(term).begin());
    if (!sharesWindow) parts_.push_back({std::move(column.regression)});
  }

  const NormalSystem system = factorOwnParts(own, linear, data.weights);
  Column weighted = residuals.copy();
  for (std::size_t row = 0; row < data.size(); ++row) weighted[row] *= data.weights[row];
  const Column correction = system.solve(crossProduct(own, asColumn(weighted)).column(0));
  addMultiple(coefficients_, 1, correction);
  if (sharesWindow) {
    Smoothed again = smooth(lessLinearPart(), options.smoothing);
    ofY = std::move(again.regression);
    residuals = std::move(again.residuals);
  } else {
    addMultiple(residuals, -1, product(own, asColumn(correction)).column(0));
    for (int term = 1; term <= count; ++term) parts_[term - 1].factor = -correction[term];
  }

  summarise(data, own, system, residuals);
  summary_.bandwidths = ofY->bandwidths();
  for (const std::string& warning : ofY->warnings()) warn({warning});
  parts_.push_back({std::move(ofY)});
}

// By least squares, with a line for g.
Column Robinson::firstGuess(const Dataset& data, const PartiallyLinearOptions& options) const {
  std::vector<int> columns = smooth_;
  columns.insert(columns.end(), linear_.begin(), linear_.end());
  const LinearFit line({{}, data.x.takeColumns(columns), data.y.copy(), data.weights.copy()},
                       placesOf(options.factors, columns));
  Column guess(Values(line.coefficients()).subspan(smooth_.size()));
  guess[0] = 0;
  return guess;
}

// `own` has what smoothing leaves of each term. Fails if a column has nothing left.
NormalSystem Robinson::factorOwnParts(const Table& own, const Table& linear, Values weights) const {
  Column minPivots(own.columns(), minOwnShareOfLevel);
  for (int k = 0; k < linear.columns(); ++k) {
    const LinearDesign::Part& part = design_->parts()[k];
    if (part.isFactor() || part.scale.spread == 0) continue;
    // The size of a column is that of its bulk, whatever a far row holds.
    const double bulk = multivariate::robustSpread(linear.column(k)) / part.scale.spread;
    minPivots[part.first] = minOwnShare * static_cast<double>(own.rows()) * square(bulk);
  }
  NormalSystem system(weightedCrossProducts(own, weights), minPivots);
  for (int k = 0; k < linear.columns(); ++k) {
    const LinearDesign::Part& part = design_->parts()[k];
    bool isAliased = part.size() == 0;
    for (int term = part.first; term < part.first + part.size(); ++term) isAliased |= system.isAliased(term);
    if (isAliased) refuseAliased(names()[linear_[k]]);
  }
  return system;
}

void Robinson::summarise(const Dataset& data, const Table& own, const NormalSystem& system,
                         Values residuals) {
  const auto residualDf = static_cast<double>(data.size() - system.rank() - smooth_.size());
  Column scores(residuals);
  for (std::size_t row = 0; row < data.size(); ++row) scores[row] *= data.weights[row];
  const double variance = dot(scores, residuals) / residualDf;
  summary_.sigma = response_.spread * std::sqrt(variance);

  const auto termsOf = [&](std::size_t row, std::vector<LinearDesign::Entry>& entries) {
    entries.clear();
    for (int term = 1; term < own.columns(); ++term) entries.push_back({term, own(row, term)});
  };
  const Table inverse = system.inverse();
  const Covariances covariances{scaled(inverse.copy(), variance),
                                sandwich(inverse, {termsOf, scores, data.weights, data.clusters}, residualDf),
                                !data.clusters.empty()};
  for (std::size_t k = 0; k < linear_.size(); ++k) {
    const int j = linear_[k];
    describePart(summary_.effects, design_->parts()[k], j, names()[j], data.x.column(j), coefficients_,
                 covariances, response_.spread);
  }
}

Column Robinson::predict(const Table& locations) const {
  refuseInfinities(locations, names());
  Column values = design_->evaluate(design_->encode(locations.takeColumns(linear_)), coefficients_);
  const Table z = locations.takeColumns(smooth_);
  const auto count = static_cast<double>(parts_.size());
  for (int k = 0; k < std::ssize(parts_); ++k) {
    const ProgressStage stage(k / count, (k + 1) / count);
    addMultiple(values, parts_[k].factor, parts_[k].regression->predict(z));
  }
  for (std::size_t row = 0; row < values.size(); ++row)
    values[row] = locations.isComplete(row) ? response_.mean + response_.spread * values[row] : notANumber;
  return values;
}

}  // namespace kernreg::models
