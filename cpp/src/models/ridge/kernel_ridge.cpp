#include "models/ridge/kernel_ridge.hpp"

#include <cmath>
#include <numeric>

#include "models/ridge/ridge_tuning.hpp"
#include "multivariate/data/effort.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/extent.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

// The exact fit holds n² numbers: 128 MB when it is chosen unasked, and 800 MB at most.
constexpr std::size_t usualExactRows = 4000;
constexpr std::size_t maxExactRows = 10'000;
constexpr std::size_t maxLandmarks = 4000;
constexpr int maxColumns = 2000;
constexpr std::size_t blockRows = 128;
constexpr std::size_t maxRowsToRefit = 1000;
// In standard errors. Tuning α beside every γ finds more by chance than tuning bandwidths does.
constexpr double optimism = 3;
// The fit sinks to the mean of y where its kernels add up to less than this, and is trusted the less.
constexpr double ampleKernelSum = 0.3;

// How many landmarks to use, or none for the exact fit. Unasked, as many as keep the cost, n m², moderate.
std::optional<std::size_t> countLandmarks(std::size_t rows, const RidgeOptions& options) {
  const double affordable = std::clamp(std::sqrt(2e10 / static_cast<double>(rows)), 250.0, 1200.0);
  const std::size_t usual = rows <= usualExactRows ? rows : static_cast<std::size_t>(affordable);
  const std::size_t count =
      options.landmarks ? options.landmarks->rows() : options.landmarkCount.value_or(usual);
  if (count == 0) failOption("landmarks", {"landmarks must hold at least one location."});
  const bool exact = count >= rows && !options.landmarks;
  if (exact ? rows > maxExactRows : count > maxLandmarks) {
    failOption("landmarks",
               {count, " landmarks for ", rows, " rows are too many: the limit is ", maxLandmarks,
                " landmarks, or ", maxExactRows, " rows for an exact fit."},
               ErrorCode::tooLarge);
  }
  return exact ? std::nullopt : std::optional(count);
}

// From 0 to 1 with no corner, for each column of kernel values.
Column nearnessOf(const Table& k) {
  Column nearness(k.columns());
  for (int i = 0; i < k.columns(); ++i) {
    const double sum = std::accumulate(k.column(i).begin(), k.column(i).end(), 0.0);
    nearness[i] = 1 - square(1 - std::min(1.0, sum / ampleKernelSum));
  }
  return nearness;
}

}  // namespace

KernelRidge::KernelRidge(Dataset data, RidgeOptions options)
    : FittedModel(data),
      linearColumns_(options.linear),
      hasIntercept_(options.center && !options.linear.empty()),
      kernel_(options.kernel) {
  if (data.x.columns() > maxColumns)
    fail(ErrorCode::tooLarge, {data.x.columns(), " columns exceed the limit of ", maxColumns, "."});
  dropWeightlessRows(data);
  summary_.landmarks = countLandmarks(data.size(), options);
  const double weightUnit = prepareRows(data);
  if (options.scale || kernel_.isStationary()) warnOfConstants(data.x);

  RidgeRequest request{.gammas = {}, .alpha = {}, .separately = options.scale};
  if (options.alpha) request.alpha = *options.alpha / weightUnit;
  options.gammas.resize(data.x.columns());
  for (int j = 0; j < data.x.columns(); ++j) {
    if (std::ranges::count(linearColumns_, j) > 0) continue;
    kernelColumns_.push_back(j);
    request.gammas.push_back(kernel_.kind == RidgeKernelKind::linear ? 1 : options.gammas[j]);
  }
  if (kernelColumns_.empty())
    failOption("linear", {"linear names every predictor, which leaves none for the kernel."});
  const Dataset given = options.fallback ? sliceRows(data, 0, data.size()) : Dataset();
  const RidgeRows rows = prepare(std::move(data), options);
  const std::optional<Table> landmarks = findLandmarks(rows, options);

  ProgressStage stage(0, rows.data.size() <= usualExactRows / 2 ? 0.85 : 0.6);
  const RidgeTuning tuning = tuneRidge(rows, kernel_, request);
  summary_.gammas = kernel_.gammas = tuning.gammas;
  summary_.alpha = options.alpha.value_or(tuning.alpha * weightUnit);

  stage.advance(0.95);
  solve(rows, tuning.alpha, landmarks);
  summary_.sigma = response_.spread * std::sqrt(signalVariance_ * tuning.alpha);
  summariseLinearPart();
  stage.advance(1);
  if (options.fallback) prepareFallback(given, tuning.alpha);
}

void KernelRidge::prepareFallback(const Dataset& data, double alpha) {
  const auto refit = [&](Dataset training, const Table& locations) {
    for (double& value : training.y) value = response_.standardise(value);
    const std::size_t size = training.size();
    const RidgeSystem system({std::move(training), Table(size, 0)}, kernel_, alpha, {});
    const Table fitted =
        crossProduct(kernel_.between(system.centres(), locations), asColumn(system.coefficients({})));
    Column estimates(fitted.column(0));
    for (double& estimate : estimates) estimate = response_.mean + response_.spread * estimate;
    return estimates;
  };
  std::vector<double> lengths;
  lengths.reserve(kernel_.gammas.size());
  for (const double gamma : kernel_.gammas)
    lengths.push_back(kernel_.kind == RidgeKernelKind::laplacian ? 1 / gamma : 1 / std::sqrt(2 * gamma));
  fallback_ = ScaledFallback::create(data, kernelScales_, lengths,
                                     {.maxRows = maxRowsToRefit, .optimism = optimism}, refit);
}

RidgeRows KernelRidge::prepare(Dataset data, const RidgeOptions& options) {
  const auto scalesOf = [&](int column, bool centres, bool scales) {
    const Moments moments = momentsOf(data.x.column(column));
    return Moments{centres ? moments.mean : 0, scales ? moments.spread : 1};
  };
  ScaledColumns scaled;
  if (options.scale && kernel_.isStationary()) {
    scaled = scaleColumns(data, kernelColumns_);
  } else {
    for (const int j : kernelColumns_) scaled.scales.push_back({scalesOf(j, options.scale, options.scale)});
    scaled.nearRows = rowRange(0, data.size());
  }
  kernelScales_ = std::move(scaled.scales);
  for (const int j : linearColumns_) {
    Moments scales = scalesOf(j, hasIntercept_, true);
    // Without an intercept, a constant column may serve as one.
    if (!hasIntercept_) scales.spread = std::hypot(scales.spread, scalesOf(j, true, true).mean);
    linearScales_.push_back(scales);
  }

  response_ = momentsOf(data.y, data.weights);
  response_.mean = momentsOf(take(data.y, scaled.nearRows), take(data.weights, scaled.nearRows)).mean;
  if (!options.center) response_ = {0, std::hypot(response_.mean, response_.spread)};
  for (double& value : data.y) value = response_.standardise(value);

  Table linear = linearPart(data.x);
  const int kept = LeastSquares(linear, data.y, data.weights).rank();
  if (kept < linear.columns()) {
    fail(ErrorCode::invalidData, {"Column \"", names()[linearColumns_[kept - (hasIntercept_ ? 1 : 0)]],
                                  "\" is constant or follows from the linear columns before it, so it has no "
                                  "coefficient of its own."});
  }
  data.x = kernelPart(data.x);
  return {std::move(data), std::move(linear), std::move(scaled.nearRows)};
}

Table KernelRidge::kernelPart(const Table& locations) const {
  Table part = locations.takeColumns(kernelColumns_);
  applyScales(part, kernelScales_);
  return part;
}

// The intercept's column of ones comes first.
Table KernelRidge::linearPart(const Table& locations) const {
  const int offset = hasIntercept_ ? 1 : 0;
  Table part(locations.rows(), offset + static_cast<int>(linearColumns_.size()));
  if (hasIntercept_) std::ranges::fill(part.column(0), 1.0);
  for (int j = 0; j < std::ssize(linearColumns_); ++j) {
    for (std::size_t i = 0; i < part.rows(); ++i)
      part(i, offset + j) = linearScales_[j].standardise(locations(i, linearColumns_[j]));
  }
  return part;
}

std::optional<Table> KernelRidge::findLandmarks(const RidgeRows& rows, RidgeOptions& options) const {
  if (!summary_.landmarks) return {};
  if (!options.landmarks) return sliceRows(rows.data.x, 0, *summary_.landmarks);
  for (int j = 0; j < options.landmarks->columns(); ++j) {
    if (std::isnan(extentOf(options.landmarks->column(j)).min)) {
      failOption("landmarks", {"landmarks has a missing or infinite \"", names()[kernelColumns_[j]], "\"."});
    }
  }
  applyScales(*options.landmarks, kernelScales_);
  return std::move(options.landmarks);
}

void KernelRidge::solve(const RidgeRows& rows, double alpha, const std::optional<Table>& landmarks) {
  system_ = std::make_unique<RidgeSystem>(rows, kernel_, alpha, landmarks);
  linearFit_ = std::make_unique<LeastSquares>(system_->crossProducts().copy());
  coefficients_ = system_->coefficients(linearFit_->coefficients());
  // By restricted maximum likelihood.
  signalVariance_ =
      linearFit_->residualSquares() / (static_cast<double>(rows.data.size()) - linearFit_->rank());
}

void KernelRidge::summariseLinearPart() {
  const Column& slopes = linearFit_->coefficients();
  const Column errors = linearFit_->standardErrors(signalVariance_);
  const int offset = hasIntercept_ ? 1 : 0;
  summary_.intercept = response_.mean + (hasIntercept_ ? response_.spread * slopes[0] : 0);
  for (int j = 0; j < std::ssize(linearColumns_); ++j) {
    const double unit = response_.spread / linearScales_[j].spread;
    summary_.coefficients.push_back(unit * slopes[offset + j]);
    summary_.standardErrors.push_back(unit * errors[offset + j]);
    summary_.intercept -= summary_.coefficients[j] * linearScales_[j].mean;
  }
}

Column KernelRidge::predict(const Table& locations) const {
  return answerInBlocks(locations, names(), blockRows, [this](const Table& block) {
    const Table x = kernelPart(block);
    const Table k = kernel_.between(system_->centres(), x);
    const Table linear = transposed(linearPart(block));
    Column estimates(block.rows());
    for (int i = 0; i < k.columns(); ++i) {
      const double value =
          dot(k.column(i), coefficients_) + dot(linear.column(i), linearFit_->coefficients());
      estimates[i] = response_.mean + response_.spread * value;
    }
    if (fallback_) fallback_->apply(block, x, estimates, nearnessOf(k));
    return estimates;
  });
}

// k(x, x) − kᵀ G k, and for the linear columns z the variance of (z − Zᵀ G k)ᵀ β.
Column KernelRidge::variance(const Table& locations) const {
  const auto centres = static_cast<double>(system_->centres().rows());
  checkEffort(0.15 * square(centres) * static_cast<double>(locations.rows()), locations.rows(),
              "Ask for fewer at a time, or fit with fewer landmarks.");
  return answerInBlocks(locations, names(), blockRows, [this](const Table& block) {
    const Table x = kernelPart(block);
    const RidgeSystem::Projection projection = system_->project(kernel_.between(system_->centres(), x));
    Table linear = transposed(linearPart(block));
    Column variances = kernel_.diagonal(x);
    for (int i = 0; i < linear.columns(); ++i) {
      const std::span<double> unexplained = linear.column(i);
      addMultiple(unexplained, -1, projection.targets.column(i).first(unexplained.size()));
      const double share = std::max(0.0, variances[i] - projection.explained[i]) +
                           dot(unexplained, linearFit_->solve(unexplained));
      variances[i] = square(response_.spread) * signalVariance_ * share;
    }
    return variances;
  });
}

}  // namespace kernreg::models
