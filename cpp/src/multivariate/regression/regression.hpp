#pragma once

#include <memory>

#include "multivariate/data/fitted_model.hpp"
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
  Regression(Dataset data, RegressionOptions options);

  // For each column, h or λ: with a span the median h, with a matrix its diagonal, for a constant column
  // infinity.
  std::vector<double> bandwidths() const;
  std::optional<double> score() const;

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
  static void forEachPending(const Locations& locations,
                             FunctionRef<void(std::size_t location, Values at)> visit);
  // From a local fit's constant term.
  double toEstimate(double centred) const { return yUnit_ * (sample_.centre + centred); }
  double estimateAt(Values at) const;
  std::optional<Window> supportWindow(const GridRequest& request) const;
  double pooledNoise() const;
  const RowTree& tree() const;
  LocalEstimator& estimator() const;

  RegressionOptions options_;
  std::vector<Extent> givenExtents_;
  std::vector<double> centralValues_;
  Coordinates coordinates_;
  double yUnit_ = 1;  // of the sample's y
  Sample sample_;
  std::vector<Extent> extents_;
  SmoothingChoice choice_;

  mutable std::unique_ptr<RowTree> tree_;
  mutable std::unique_ptr<LocalEstimator> estimator_;
};

}  // namespace kernreg::multivariate
