#pragma once

#include <array>
#include <memory>

#include "multivariate/cells/pooled_estimator.hpp"
#include "multivariate/data/fitted_model.hpp"
#include "multivariate/fallback/fallback.hpp"
#include "multivariate/lattice/lattice_fit.hpp"
#include "multivariate/regression/smoothing_choice.hpp"

namespace kernreg::multivariate {

// An even grid over two continuous columns.
struct GridRequest {
  struct Axis {
    int column = 0;
    int points = 100;
    // The column's own, unless given.
    std::optional<Extent> extent = {};
  };

  Axis across;
  Axis down;
  // For each column, where it is held. By default at its median, or an unordered one at its commonest level.
  std::vector<std::optional<double>> held = {};
  // Whether to give NaN where no row is near.
  bool blank = true;
};

struct Surface {
  Column across;
  Column down;
  Column values;  // `across` runs fastest
  std::vector<double> held;
};

struct Band {
  Column y;
  Column lower;
  Column upper;
  Column standardError;
};

// Local polynomial regression on several predictors, continuous or not. It prepares what it needs on
// first use, so one object must not be shared between threads.
class Regression : public FittedModel {
 public:
  // With `like`, which has the same x, it smooths as that one does and chooses nothing.
  Regression(Dataset data, RegressionOptions options, const Regression* like = nullptr);

  // For each column, h or λ: with a span the median h, with a matrix its diagonal, for a constant column
  // infinity.
  std::vector<double> bandwidths() const;
  std::optional<double> score() const;
  double linearShare() const override { return fallback_ ? 1 - fallback_->share() : 0; }

  Column predict(const Table& locations) const override;
  // A column for each of the data's. NaN for one of levels, and where the rows cannot tell the slope.
  Table gradient(const Table& locations) const;
  // Pointwise or prediction, by the analytic method.
  Band interval(const Table& locations, const IntervalOptions& options) const;
  Surface grid(const GridRequest& request) const;

 private:
  // In the sample's coordinates. Those that are complete are pending until they are answered.
  struct Locations {
    Table x;
    Buffer<bool> pending;
  };

  void warnOfUnusableColumns(const Basis& basis);
  Locations prepare(const Table& locations) const;
  void fitOnLattice(Locations& locations, const std::optional<GridShape>& shape, Resolution resolution,
                    FunctionRef<void(const LatticeAnswer&)> answer) const;
  // Fails if that would take minutes. `visit` fits by `local`, and makes so many `passes` over each window.
  void forEachPending(const Locations& locations, FunctionRef<LocalEstimator&()> local, double passes,
                      FunctionRef<void(std::size_t location, Values at)> visit) const;
  double passesToEstimate() const;
  void estimatePending(const Locations& locations, std::span<double> estimates) const;
  // From a local fit's constant term.
  double toEstimate(double centred) const { return yUnit_ * (sample_.centre + centred); }
  void prepareFallback();
  // These overwrite estimates, and their slopes, at locations in the sample's coordinates.
  void fallBack(Table locations, std::span<double> estimates) const;
  void fallBackSlopes(const Table& locations, Values estimates, Table& slopes) const;
  std::optional<Window> supportWindow(const GridRequest& request) const;
  double pooledNoise() const;
  const RowTree& tree() const;
  bool poolsEstimates() const;
  LocalEstimator& estimator() const;
  // None if the interval is to be taken from the rows themselves.
  std::optional<Pooling> intervalPooling(const Smoothing& smoothing) const;

  RegressionOptions options_;
  std::vector<Extent> givenExtents_;
  std::vector<double> centralValues_;
  Coordinates coordinates_;
  double yUnit_ = 1;  // of the sample's y
  Sample sample_;
  std::vector<Extent> extents_;
  SmoothingChoice choice_;
  std::optional<Fallback> fallback_;

  mutable std::unique_ptr<RowTree> tree_;
  mutable std::unique_ptr<LocalEstimator> estimator_;
  mutable std::unique_ptr<PooledEstimator> pooled_;
  mutable std::array<std::unique_ptr<PooledEstimator>, 2>
      pooledForIntervals_;  // by whether they correct bias
};

}  // namespace kernreg::multivariate
