#include "models/partially_linear/partially_linear.hpp"

#include <cmath>

#include "models/shared/least_squares.hpp"
#include "models/shared/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/ldl.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

using multivariate::Regression;
using multivariate::RegressionOptions;

constexpr int maxLinearColumns = 500;
// A column that smoothing leaves less than this share of is a function of z, whatever the smoother missed.
constexpr double minOwnShare = 1e-6;

struct Smoothed {
  std::unique_ptr<Regression> regression;
  Column residuals;
};

// Smooths one column after another over z, each as a step of the progress.
class Smoothings {
 public:
  Smoothings(const Dataset& data, std::span<const int> columns, int steps)
      : z_(data.x.takeColumns(columns)), weights_(data.weights), steps_(steps) {
    for (const int j : columns) names_.push_back(data.names[j]);
    weighted_ = extentOf(weights_).length() > 0;
  }

  Smoothed operator()(Values values, const RegressionOptions& options) {
    const double start = done_++;
    ProgressStage stage(start / steps_, (start + 0.7) / steps_);
    Dataset data{names_, z_.copy(), Column(values), weighted_ ? Column(weights_) : Column()};
    Smoothed result{std::make_unique<Regression>(std::move(data), options), Column(values)};
    stage.advance(done_ / steps_);
    addMultiple(result.residuals, -1, result.regression->predict(z_));
    return result;
  }

 private:
  std::vector<std::string> names_;
  Table z_;
  Values weights_;
  bool weighted_;
  double steps_;
  double done_ = 0;
};

Column robustErrors(const Table& x, Values residuals, Values weights, const LeastSquares& fit,
                    double residualDf) {
  const Table rows = transposed(x);
  Column variances(x.columns(), 0.0);
  for (int i = 0; i < rows.columns(); ++i) {
    const Column influence = fit.solve(rows.column(i));
    for (int j = 0; j < x.columns(); ++j) variances[j] += square(influence[j] * weights[i] * residuals[i]);
  }
  for (double& variance : variances)
    variance = std::sqrt(variance * static_cast<double>(x.rows()) / residualDf);
  return variances;
}

bool choosesBandwidths(const PartiallyLinearOptions& options) {
  const RegressionOptions& smoothing = options.smoothing;
  const bool allGiven =
      !smoothing.bandwidths.empty() && std::ranges::count(smoothing.bandwidths, std::optional<double>()) == 0;
  return smoothing.rule == multivariate::BandwidthRule::automatic && !allGiven && !smoothing.span &&
         smoothing.matrix.empty() && options.linearSmoothing.empty();
}

}  // namespace

PartiallyLinear::PartiallyLinear(Dataset data, const PartiallyLinearOptions& options)
    : FittedModel(data), linear_(options.linear), smooth_(options.smooth) {
  const int count = static_cast<int>(linear_.size());
  if (count > maxLinearColumns)
    failOption("linear", {count, " linear columns exceed the limit of ", maxLinearColumns, "."},
               ErrorCode::tooLarge);
  prepareRows(data);
  const double residualDf = static_cast<double>(data.size()) - count - static_cast<double>(smooth_.size());
  if (residualDf < 2) {
    fail(ErrorCode::invalidData,
         {data.size(), " rows are too few for ", count, " linear and ", smooth_.size(), " smooth columns."});
  }
  Table x = data.x.takeColumns(linear_);
  // The middle and the size of a column are those of its bulk, whatever a far row holds.
  std::vector<Moments> scales;
  Column sizes(count);
  for (int j = 0; j < count; ++j) {
    const std::span<double> column = x.column(j);
    scales.push_back({median(column), momentsOf(column).spread});
    for (double& value : column) value = scales[j].standardise(value);
    sizes[j] = minOwnShare / rankTolerance * static_cast<double>(data.size()) *
               square(multivariate::robustSpread(column));
  }
  const Moments response = standardise(data.y);
  const int refits = choosesBandwidths(options) ? 2 : 0;
  Smoothings smooth(data, smooth_, count + 1 + refits);

  Table own(data.size(), count);
  parts_.resize(refits > 0 ? 1 : count + 1);
  for (int j = 0; j < count; ++j) {
    Smoothed column =
        smooth(x.column(j), options.linearSmoothing.empty() ? options.smoothing : options.linearSmoothing[j]);
    std::ranges::copy(column.residuals, own.column(j).begin());
    if (refits == 0) parts_[j + 1].regression = std::move(column.regression);
  }

  // With bandwidths chosen one by one, the smooth of y and those of x do not cancel exactly, and what is left
  // grows with β. Smoothing y − xᵀβ again, and correcting β by what that leaves, removes it.
  Column slopes(count, 0.0);
  Column residuals;
  std::unique_ptr<LeastSquares> fit;
  for (int pass = 0; pass <= refits; ++pass) {
    Column rest = data.y.copy();
    for (int j = 0; j < count; ++j) addMultiple(rest, -slopes[j], x.column(j));
    Smoothed smoothed = smooth(rest, options.smoothing);
    parts_[0] = {std::move(smoothed.regression), response.spread};
    residuals = std::move(smoothed.residuals);
    if (pass > 0 && pass == refits) break;

    fit = std::make_unique<LeastSquares>(own, residuals, data.weights, sizes);
    if (fit->rank() < count) {
      fail(ErrorCode::invalidData, {"Column \"", names()[linear_[fit->rank()]],
                                    "\" is constant, or follows from the smooth columns and the linear ones "
                                    "before it, so it has no coefficient of its own."});
    }
    addMultiple(slopes, 1, fit->coefficients());
    for (int j = 0; j < count; ++j) addMultiple(residuals, -fit->coefficients()[j], own.column(j));
  }

  const double variance = weightedCrossProducts(asColumn(residuals), data.weights)(0, 0) / residualDf;
  const Column errors = fit->standardErrors(variance);
  const Column robust = robustErrors(own, residuals, data.weights, *fit, residualDf);
  offset_ = response.mean;
  for (int j = 0; j < count; ++j) {
    const double unit = response.spread / scales[j].spread;
    if (!std::isfinite(unit * slopes[j] * scales[j].mean)) {
      fail(ErrorCode::invalidData, {"The coefficient of \"", names()[linear_[j]],
                                    "\" is more than a double can hold. Rescale the column."});
    }
    summary_.coefficients.push_back(unit * slopes[j]);
    summary_.standardErrors.push_back(unit * errors[j]);
    summary_.robustErrors.push_back(unit * robust[j]);
    offset_ -= unit * slopes[j] * scales[j].mean;
    if (refits == 0) parts_[j + 1].factor = -response.spread * slopes[j];
  }
  summary_.sigma = response.spread * std::sqrt(variance);
  summary_.bandwidths = parts_[0].regression->bandwidths();
  for (const std::string& warning : parts_[0].regression->warnings()) warn({warning});
}

Column PartiallyLinear::smooth(const Table& locations) const {
  Column values(locations.rows(), offset_);
  const auto count = static_cast<double>(parts_.size());
  for (int k = 0; k < std::ssize(parts_); ++k) {
    const ProgressStage stage(k / count, (k + 1) / count);
    addMultiple(values, parts_[k].factor, parts_[k].regression->predict(locations));
  }
  return values;
}

Column PartiallyLinear::predict(const Table& locations) const {
  refuseInfinities(locations, names());
  Column values = smooth(locations.takeColumns(smooth_));
  for (int j = 0; j < std::ssize(linear_); ++j)
    addMultiple(values, summary_.coefficients[j], locations.column(linear_[j]));
  return values;
}

}  // namespace kernreg::models
