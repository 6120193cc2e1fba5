#include "models/ridge/ridge_tuning.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "models/shared/least_squares.hpp"
#include "models/shared/preparation.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/data/spread.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/extent.hpp"
#include "numerics/lbfgs.hpp"
#include "numerics/progress_stage.hpp"

// One evaluation costs n³. So the search runs first on small batches, whose errors are added, which lets many
// rows speak at little loss; and then takes a few steps on one large batch. α is the ratio of noise to signal
// in the Gaussian process that the fit stands for, so neither it nor γ should change with n.
namespace kernreg::models {
namespace {

constexpr std::size_t maxRows = 2048;
constexpr std::size_t smallBatch = 256;
constexpr std::size_t largeBatch = 1024;
// A batch takes runs of at least so many rows from a cluster, to tell the noise that they share from their
// own.
constexpr std::size_t minRun = 6;
constexpr int largeBatchEvaluations = 10;
constexpr std::size_t maxColumnsToJumpIn = 12;
// The prior standard deviation of each log γ about their mean. It regularises them where rows are few.
constexpr double priorWidth = 2;
// Noise over α is the variance of the Gaussian process. Leaving rows out cannot see how wildly a vast one
// swings beyond them, so its logarithm has a normal prior of this width once it passes so many times y's own.
constexpr double usualAmplitude = 10;
constexpr double amplitudeWidth = 1;

using Batches = std::vector<RidgeRows>;

struct TuningRows {
  Dataset data;  // with the linear columns after the kernel's, and y cleared of them
  std::map<double, double> clusterWeights;
};

TuningRows drawRows(const RidgeRows& rows) {
  Dataset all = rows.data.take(rows.tuning);
  all.x = sideBySide(all.x, rows.linear.take(rows.tuning));
  TuningRows drawn;
  for (std::size_t row = 0; row < all.clusters.size(); ++row)
    drawn.clusterWeights[all.clusters[row]] += all.weights[row];
  const std::size_t run =
      std::max(minRun, smallBatch / std::max<std::size_t>(1, drawn.clusterWeights.size()));
  Dataset& data = drawn.data = sliceRows(inRunsOfClusters(rowsToTuneOn(std::move(all)), run), 0, maxRows);

  std::vector<int> columns(rows.linear.columns());
  std::iota(columns.begin(), columns.end(), rows.data.x.columns());
  const Table linear = data.x.takeColumns(columns);
  const LeastSquares plane(linear, data.y, data.weights);
  for (int j = 0; j < linear.columns(); ++j) addMultiple(data.y, -plane.coefficients()[j], linear.column(j));
  return drawn;
}

// Puts each cluster's rows together, and gives them the weight of all of it. The fit will have that weight,
// but no more clusters, so α must hold it back as well.
void standForClusters(Dataset& batch, const std::map<double, double>& clusterWeights) {
  batch = inRunsOfClusters(std::move(batch), SIZE_MAX);
  forEachGroup(batch.clusters, [&](RowIndices rows) {
    double own = 0;
    for (const std::uint32_t row : rows) own += batch.weights[row];
    for (const std::uint32_t row : rows) batch.weights[row] *= clusterWeights.at(batch.clusters[row]) / own;
  });
}

Batches split(const TuningRows& drawn, int kernelColumns, std::size_t batchSize) {
  const Dataset& rows = drawn.data;
  std::vector<int> columns(rows.x.columns());
  std::iota(columns.begin(), columns.end(), 0);
  const std::size_t count = (rows.size() + batchSize - 1) / batchSize;
  Batches batches;
  for (std::size_t k = 0; k < count; ++k) {
    Dataset batch = sliceRows(rows, k * rows.size() / count, (k + 1) * rows.size() / count);
    standForClusters(batch, drawn.clusterWeights);
    Table linear = batch.x.takeColumns(std::span(columns).subspan(kernelColumns));
    batch.x = batch.x.takeColumns(std::span(columns).first(kernelColumns));
    batches.push_back({std::move(batch), std::move(linear)});
  }
  return batches;
}

// Between two of a column's usual values, whatever its outliers.
double usualTerm(const RidgeKernel& kernel, Values column) {
  if (!kernel.isStationary()) return dot(column, column) / static_cast<double>(column.size());
  const double spread = multivariate::robustSpread(column);
  return kernel.kind == RidgeKernelKind::laplacian ? spread : square(spread);
}

// A search over (log γ of the free columns, log α). With one entry for γ, those columns share it.
class Search {
 public:
  Search(const Table& x, RidgeKernel kernel, const RidgeRequest& request)
      : kernel_(std::move(kernel)), request_(request) {
    // The units of γ make s about 1 between two rows, and that of α matches k(x, x).
    std::vector<double> terms;
    for (int j = 0; j < x.columns(); ++j) {
      if (request.gammas[j] || extentOf(x.column(j)).length() == 0) continue;
      free_.push_back(j);
      terms.push_back(usualTerm(kernel_, x.column(j)));
    }
    const double total = std::accumulate(terms.begin(), terms.end(), 0.0);
    for (const double term : terms)
      gammaUnits_.push_back(1 / (request.separately ? term * std::ssize(terms) : total));
    kernel_.gammas = decode(std::array{0.0, 0.0}).gammas;
    if (const double mean = momentsOf(kernel_.diagonal(x)).mean; mean > 0) alphaUnit_ = mean;
  }

  std::size_t freeColumns() const { return free_.size(); }

  RidgeTuning decode(Values point) const {
    RidgeTuning tuning{{}, request_.alpha.value_or(alphaUnit_ * std::exp(point.back()))};
    for (const std::optional<double>& gamma : request_.gammas) tuning.gammas.push_back(gamma.value_or(0));
    for (std::size_t k = 0; k < free_.size(); ++k)
      tuning.gammas[free_[k]] = gammaUnits_[k] * std::exp(point[slot(point, k)]);
    return tuning;
  }

  // The loss has plateaus, where the fit is a constant or a set of spikes, so a grid finds a slope.
  std::vector<double> bestOfGrid(const Batches& batches) const {
    std::vector<double> best{0, 0};
    double minLoss = infinity;
    for (const double logGamma : {0, -2, 2, 4, 6}) {
      for (const double logAlpha : {0, -4}) {
        if ((free_.empty() && logGamma != 0) || (request_.alpha && logAlpha != 0)) continue;
        if (const double loss = penalisedLoss(batches, std::array{logGamma, logAlpha}, {}); loss < minLoss) {
          best = {logGamma, logAlpha};
          minLoss = loss;
        }
      }
    }
    return best;
  }

  // Quick wiggles along one column pass for noise until its γ is far greater, so no slope leads to them.
  // Returns the best point that jumps in one γ, if any jump is a gain.
  std::optional<std::vector<double>> bestJump(const Batches& batches, const std::vector<double>& from) const {
    std::optional<std::vector<double>> best;
    double minLoss = penalisedLoss(batches, from, {});
    for (std::size_t k = 0; k < free_.size() && free_.size() <= maxColumnsToJumpIn; ++k) {
      for (const double logGamma : {4, 7}) {
        std::vector<double> point = from;
        point[k] = logGamma;
        if (const double loss = penalisedLoss(batches, point, {}); loss < minLoss) {
          best = std::move(point);
          minLoss = loss;
        }
      }
    }
    return best;
  }

  Minimum descend(const Batches& batches, Values start, int evaluations) const {
    std::vector<double> lower(start.size(), -14);
    const std::vector<double> upper(start.size(), 12);
    lower.back() = -20;
    const auto objective = [&](Values point, std::span<double> gradient) {
      return penalisedLoss(batches, point, gradient);
    };
    return minimise(objective, start,
                    {.lower = lower,
                     .upper = upper,
                     .maxEvaluations = evaluations,
                     .relativeGain = 1e-7,
                     .flatSlope = 0.02,
                     .longestStep = 2.5});
  }

 private:
  static std::size_t slot(Values point, std::size_t k) { return point.size() == 2 ? 0 : k; }

  // n log(loss) and the priors, all on the scale of −2 log likelihood.
  double penalisedLoss(const Batches& batches, Values point, std::span<double> gradient) const {
    RidgeTuning tuning = decode(point);
    RidgeKernel kernel = kernel_;
    kernel.gammas = std::move(tuning.gammas);
    std::vector<double> slopes(gradient.empty() ? 0 : kernel.gammas.size() + 1);
    std::vector<double> total(slopes.size());
    double loss = 1e-100;
    double rows = 0;
    for (const RidgeRows& batch : batches) {
      loss += ridgeLoss(batch, kernel, tuning.alpha, slopes);
      rows += static_cast<double>(batch.data.size());
      addMultiple(total, 1, slopes);
    }

    const Values logGammas = point.first(point.size() - 1);
    const auto [mean, spread] = momentsOf(logGammas);
    const bool holdsAmplitude = !request_.alpha && kernel_.isStationary();
    const double amplitude = loss / rows / tuning.alpha;
    const double excess = holdsAmplitude ? std::max(0.0, std::log(amplitude / usualAmplitude)) : 0;
    if (!gradient.empty()) {
      const double byExcess = 2 * excess / square(amplitudeWidth);
      const double byLoss = (rows + byExcess) / loss;
      for (std::size_t k = 0; k < logGammas.size(); ++k)
        gradient[k] = 2 * (logGammas[k] - mean) / square(priorWidth);
      for (std::size_t k = 0; k < free_.size(); ++k) gradient[slot(point, k)] += byLoss * total[free_[k]];
      gradient.back() = request_.alpha ? 0 : byLoss * total.back() - byExcess;
    }
    return rows * std::log(loss / rows) +
           static_cast<double>(logGammas.size()) * square(spread / priorWidth) +
           square(excess / amplitudeWidth);
  }

  RidgeKernel kernel_;
  const RidgeRequest& request_;
  std::vector<int> free_;
  std::vector<double> gammaUnits_;
  double alphaUnit_ = 1;
};

}  // namespace

RidgeTuning tuneRidge(const RidgeRows& rows, const RidgeKernel& kernel, const RidgeRequest& request) {
  const Search search(rows.data.x.take(firstOf(rows.tuning, maxRows)), kernel, request);
  const std::size_t free = search.freeColumns();
  if ((free == 0 && request.alpha) || rows.data.size() < 3) return search.decode(std::array{0.0, 0.0});

  TuningRows drawn = drawRows(rows);
  const int columns = rows.data.x.columns();
  const Batches small = split(drawn, columns, smallBatch);
  ProgressStage stage(0, 0.15);
  Minimum best = search.descend(small, search.bestOfGrid(small), 20);

  if (request.separately && free > 1) {
    stage.advance(0.35);
    // Where most columns are noise, one shared γ smooths everything away, and shows no slope towards the
    // rest.
    std::vector<double> start(free, std::max(best.x[0], 0.0));
    start.push_back(std::clamp(best.x[1], -4.0, 0.0));
    Minimum separate = search.descend(small, start, 40);
    stage.advance(0.45);
    if (const auto jump = search.bestJump(small, start)) {
      if (Minimum other = search.descend(small, *jump, 25); other.value < separate.value)
        separate = std::move(other);
    }
    // As AIC would, add a penalty of 2 for each further γ.
    if (separate.value + 2 * static_cast<double>(free - 1) < best.value) best = std::move(separate);
  }
  if (small.size() == 1) return search.decode(best.x);

  stage.advance(1);
  drawn.data = sliceRows(drawn.data, 0, largeBatch);
  const double cheapness =
      integerPower(static_cast<double>(largeBatch) / static_cast<double>(drawn.data.size()), 2);
  const int evaluations = static_cast<int>(std::min(30.0, largeBatchEvaluations * cheapness));
  return search.decode(search.descend(split(drawn, columns, largeBatch), best.x, evaluations).x);
}

}  // namespace kernreg::models
