#include "multivariate/regression/regression.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/effort.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/data/row_order.hpp"
#include "multivariate/data/spread.hpp"
#include "multivariate/fit/aliases.hpp"
#include "multivariate/regression/binning.hpp"
#include "numerics/error.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::multivariate {
namespace {

// Where no lattice is quick, estimates under chosen bandwidths come from cells beyond so many rows.
constexpr std::size_t maxUnpooledRows = 4000;
constexpr CellBudget cellsForPlanes{.inWindow = 1500};
// A likelihood takes all of a cell's rows to be at its centre, so its sides are short however wide the
// window.
constexpr CellBudget cellsForLikelihoods{.inWindow = 1000, .maxSide = 0.4};

// Renumbers labels from 0.
void numberClusters(std::span<double> labels) {
  double next = 0;
  forEachGroup(Column(Values(labels)), [&](RowIndices rows) {
    for (const std::uint32_t row : rows) labels[row] = next;
    ++next;
  });
}

RegressionOptions withAnEntryForEachColumn(RegressionOptions options, int columns) {
  options.types.resize(columns, ColumnType::continuous);
  options.bandwidths.resize(columns);
  options.bins.resize(columns);
  return options;
}

// Rows of weight 0 count as neighbours in a span, as in R's loess, and otherwise play no part.
Dataset& prepareWeights(Dataset& data, const RegressionOptions& options) {
  if (data.weights.empty()) return data;
  if (!options.span || options.frequencyWeights) dropWeightlessRows(data);
  if (!options.frequencyWeights) normaliseToMeanOne(data.weights);
  return data;
}

std::vector<Extent> extentsOf(const Dataset& data) {
  std::vector<Extent> extents;
  for (int j = 0; j < data.x.columns(); ++j) {
    extents.push_back(extentOf(data.x.column(j)));
    if (std::isinf(extents[j].length()))
      fail(ErrorCode::invalidData, {"Column \"", data.names[j], "\" spans more than a double can hold."});
  }
  return extents;
}

// Divides y by a power of two if its sums or their squares could leave the range of a double, and returns it.
double bringIntoRange(std::span<double> y) {
  const Extent extent = extentOf(y);
  const double size = std::max(-extent.min, extent.max);
  if (size == 0 || (size > 1e-50 && size < 1e50)) return 1;
  const double unit = std::ldexp(1, std::ilogb(size));
  for (double& value : y) value /= unit;
  return unit;
}

// Where a grid holds its other columns.
std::vector<double> centralValues(const Dataset& data, const RegressionOptions& options) {
  std::vector<double> values(data.x.columns());
  if (data.x.columns() <= 2) return values;
  const Values counts = options.frequencyWeights ? Values(data.weights) : Values();
  for (int j = 0; j < data.x.columns(); ++j) {
    const Values column = data.x.column(j);
    const ColumnType type = options.types[j];
    values[j] = type == ColumnType::continuous ? median(column, counts)
                                               : centralValue(column, counts, type == ColumnType::unordered);
  }
  return values;
}

}  // namespace

Regression::Regression(Dataset data, RegressionOptions options, const Regression* like)
    : FittedModel(data),
      options_(withAnEntryForEachColumn(std::move(options), data.x.columns())),
      givenExtents_(extentsOf(prepareWeights(data, options_))),
      centralValues_(centralValues(data, options_)),
      coordinates_(data, givenExtents_, options_) {
  data.x = coordinates_.convert(std::move(data.x));
  for (int j = 0; j < data.x.columns(); ++j) {
    const int source = coordinates_.sources()[j];
    extents_.push_back(coordinates_.hasMatrix() ? extentOf(data.x.column(j)) : givenExtents_[source]);
    sample_.maxDistance.push_back(options_.types[source] == ColumnType::unordered ? 1 : infinity);
  }
  sample_.continuous = coordinates_.continuous();
  sample_.frequency = options_.frequencyWeights;
  if (options_.family == Family::gaussian) {
    yUnit_ = bringIntoRange(data.y);
    sample_.centre = typicalValue(data.y);
  } else {
    const auto rowOf = [&](double y) { return data.inputRow(std::ranges::find(data.y, y) - data.y.begin()); };
    checkResponse(options_.family, extentOf(data.y), rowOf);
  }
  numberClusters(data.clusters);
  sample_.data = std::move(data);

  const Basis basis = basisFor(sample_, options_.degree);
  ProgressStage stage(0, options_.fallback ? 0.9 : 1);
  if (like != nullptr) {
    choice_.smoothing = like->choice_.smoothing;
  } else {
    choice_ = chooseSmoothing(sample_, extents_, coordinates_, options_);
  }
  stage.advance(1);
  if (options_.fallback) prepareFallback();
  if (choice_.tooFewRows) warn({"There are too few rows to choose bandwidths, so the fit is a global one."});
  warnOfUnusableColumns(basis);
  if (options_.algorithm == Algorithm::binned) {
    sample_ = binAsAsked(std::move(sample_), extents_, choice_.smoothing.window, coordinates_, options_);
  }
}

void Regression::warnOfUnusableColumns(const Basis& basis) {
  for (int source = 0; source < std::ssize(givenExtents_); ++source) {
    const std::optional<int> j = coordinates_.find(source);
    if (givenExtents_[source].length() == 0) {
      warnOfConstant(source);
    } else if (j && *j < sample_.continuous && options_.degree > 0 && basis[1 + *j].aliased) {
      warn({"Column \"", names()[source],
            "\" follows from the columns before it, so it has no slope of its own."});
    }
  }
}

std::optional<double> Regression::score() const {
  if (!choice_.score) return {};
  const bool isLogarithm = options_.rule != BandwidthRule::crossValidation;
  return isLogarithm ? *choice_.score + 2 * std::log(yUnit_) : *choice_.score * square(yUnit_);
}

const RowTree& Regression::tree() const {
  if (!tree_)
    tree_ =
        std::make_unique<RowTree>(sample_, choice_.smoothing.window, options_.algorithm != Algorithm::direct);
  return *tree_;
}

bool Regression::poolsEstimates() const {
  const Smoothing& smoothing = choice_.smoothing;
  const bool hasQuickLattice = sample_.continuous <= 2 && sample_.continuous == sample_.columns() &&
                               smoothing.family == Family::gaussian;
  return options_.mayPool && smoothing.widensWhereSparse && smoothing.degree == 1 &&
         smoothing.window.isGaussian() && sample_.size() > maxUnpooledRows && !hasQuickLattice;
}

LocalEstimator& Regression::estimator() const {
  if (poolsEstimates()) {
    const bool isPlane = options_.family == Family::gaussian;
    const Pooling pooling{.budget = isPlane ? cellsForPlanes : cellsForLikelihoods, .withScatter = isPlane};
    if (!pooled_) pooled_ = std::make_unique<PooledEstimator>(sample_, choice_.smoothing, pooling);
    return pooled_->local();
  }
  if (!estimator_) estimator_ = std::make_unique<LocalEstimator>(sample_, tree(), choice_.smoothing);
  return *estimator_;
}

std::vector<double> Regression::bandwidths() const {
  double widening = 1;
  if (options_.span) {
    constexpr std::size_t sampled = 21;
    std::vector<double> widenings;
    for (const std::uint32_t row : systematicSample(sample_.data, sample_.counts(), sampled)) {
      widenings.push_back(estimator().spanWidening(sample_.data.x.row(row)));
    }
    widening = median(widenings);
  }

  std::vector<double> result(givenExtents_.size(), infinity);
  for (int j = 0; j < sample_.columns(); ++j) {
    const int source = coordinates_.sources()[j];
    const double inverseBandwidth = choice_.smoothing.window.inverseBandwidth[j];
    const std::optional<double> given = options_.bandwidths[source];
    if (j >= sample_.continuous) {
      result[source] = given.value_or(std::exp(-inverseBandwidth / 2));
    } else if (coordinates_.hasMatrix()) {
      result[source] = widening * options_.adjust * options_.matrix[j * sample_.continuous + j];
    } else {
      result[source] = widening * (given ? *given * options_.adjust : 1 / inverseBandwidth);
    }
  }
  return result;
}

Regression::Locations Regression::prepare(const Table& locations) const {
  refuseInfinities(locations, names());
  Locations result{coordinates_.convert(locations.copy()), Buffer<bool>(locations.rows())};
  for (std::size_t row = 0; row < locations.rows(); ++row) result.pending[row] = locations.isComplete(row);
  return result;
}

void Regression::fitOnLattice(Locations& locations, const std::optional<GridShape>& shape,
                              Resolution resolution, FunctionRef<void(const LatticeAnswer&)> answer) const {
  if (options_.algorithm == Algorithm::direct || poolsEstimates()) return;
  fitByLattice(sample_, extents_, choice_.smoothing, locations.x, locations.pending, shape, resolution,
               [&](const LatticeAnswer& found) {
                 locations.pending[found.location] = false;
                 answer(found);
               });
}

// A few locations, evenly spread, go first and show how many rows the rest will visit.
void Regression::forEachPending(const Locations& locations, FunctionRef<LocalEstimator&()> local,
                                double passes, FunctionRef<void(std::size_t, Values)> visit) const {
  constexpr std::size_t probes = 12;
  const Indices pending =
      rowsWhere(locations.pending.size(), [&](std::size_t k) { return locations.pending[k]; });
  if (pending.empty()) return;
  const Neighbourhood& rows = local().fit().rows();
  const double before = rows.rowsVisited();
  const std::size_t stride = pending.size() / probes + 1;
  double probed = 0;
  for (std::size_t k = 0; k < pending.size(); k += stride, ++probed)
    visit(pending[k], locations.x.row(pending[k]));

  const double terms = local().fit().equations().terms();
  const double perRow = passes * (2 + 0.6 * sample_.columns() + 0.15 * square(terms));
  const double rowsToVisit =
      (rows.rowsVisited() - before) * (static_cast<double>(pending.size()) / probed - 1);
  checkEffort(options_.repeats * perRow * rowsToVisit, locations.pending.size(),
              "Ask for fewer at a time, fit a coreset of the rows, or use additive or kernelRidge, whose "
              "predictions do not visit the rows.");
  for (std::size_t k = 0; k < pending.size(); ++k) {
    if (k % (pending.size() / 50 + 1) == pending.size() / 50)
      reportProgress(static_cast<double>(k) / static_cast<double>(pending.size()));
    if (k % stride != 0) visit(pending[k], locations.x.row(pending[k]));
  }
}

double Regression::passesToEstimate() const {
  return options_.family == Family::gaussian ? 1 : 8;
}

void Regression::estimatePending(const Locations& locations, std::span<double> estimates) const {
  const auto local = [this]() -> LocalEstimator& { return estimator(); };
  forEachPending(locations, local, passesToEstimate(), [&](std::size_t location, Values at) {
    estimates[location] = local().fitAt(at) ? toEstimate(local().finish()) : notANumber;
  });
}

Column Regression::predict(const Table& locations) const {
  Locations wanted = prepare(locations);
  Column result(locations.rows(), notANumber);
  for (const Resolution resolution : {Resolution::usual, Resolution::fine}) {
    fitOnLattice(wanted, {}, resolution, [&](const LatticeAnswer& found) {
      result[found.location] = toEstimate(found.equations.coefficients()[0]);
    });
  }
  estimatePending(wanted, result);
  fallBack(std::move(wanted.x), result);
  return result;
}

Table Regression::gradient(const Table& locations) const {
  if (options_.degree == 0 && options_.span)
    failOption("degree", {"With a span, gradient needs a degree of at least 1."});
  Locations wanted = prepare(locations);
  Column estimates(locations.rows(), notANumber);
  Table slopes(locations.rows(), sample_.continuous, notANumber);
  const auto store = [&](std::size_t location, const NormalEquations& equations,
                         FunctionRef<double(int)> slope) {
    estimates[location] = toEstimate(equations.coefficients()[0]);
    for (int j = 0; j < sample_.continuous; ++j) slopes(location, j) = yUnit_ * slope(j);
  };
  for (const Resolution resolution : {Resolution::usual, Resolution::fine}) {
    if (options_.degree == 0) break;
    fitOnLattice(wanted, {}, resolution, [&](const LatticeAnswer& found) {
      store(found.location, found.equations,
            [&](int j) { return found.equations.coefficients()[1 + j] / found.units[j]; });
    });
  }
  const auto ofRows = [this]() -> LocalEstimator& { return estimator(); };
  forEachPending(wanted, ofRows, passesToEstimate(), [&](std::size_t location, Values at) {
    LocalEstimator& local = estimator();
    if (!local.fitAt(at)) return;
    local.finish();
    const NormalEquations& equations = local.fit().equations();
    store(location, equations, [&](int j) {
      if (options_.degree == 0) return local.meanSlope(j) * local.inverseBandwidth(j);
      return equations.isKept(1 + j) ? equations.coefficients()[1 + j] * local.inverseBandwidth(j)
                                     : notANumber;
    });
  });
  fallBackSlopes(wanted.x, estimates, slopes);

  Table result(locations.rows(), locations.columns(), notANumber);
  for (std::size_t location = 0; location < result.rows(); ++location) {
    std::vector<double> converted = slopes.row(location);
    coordinates_.convertSlopes(converted);
    for (int j = 0; j < sample_.continuous; ++j) result(location, coordinates_.sources()[j]) = converted[j];
  }
  return result;
}

}  // namespace kernreg::multivariate
