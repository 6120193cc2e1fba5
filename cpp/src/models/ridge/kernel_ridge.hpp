#pragma once

#include <memory>

#include "models/ridge/ridge_system.hpp"
#include "models/shared/least_squares.hpp"
#include "models/shared/preparation.hpp"
#include "models/shared/scaled_fallback.hpp"

namespace kernreg::models {

struct RidgeOptions {
  RidgeKernel kernel = {};
  // For each column, or empty. Those not given, and α, are chosen by leave-one-out error.
  std::vector<std::optional<double>> gammas = {};
  std::optional<double> alpha = {};
  // Whether to fit y less its mean; with linear columns, whether to add an intercept to them.
  bool center = true;
  // Whether the kernel sees standardised columns, and a stationary one sees long tails drawn in.
  bool scale = true;
  // The columns that enter linearly, beside the kernel and not in it.
  std::vector<int> linear = {};
  // For Nyström's method: how many rows to draw, or locations with the kernel's columns. As many as there
  // are rows means the exact fit. With neither, the number of rows decides.
  std::optional<std::size_t> landmarkCount = {};
  std::optional<Table> landmarks = {};
  // Whether to draw the estimates towards the linear fit. It needs a stationary kernel and no linear columns.
  bool fallback = false;
};

// Minimises Σ w (y − f)² + α ‖f‖², where f is a sum of kernels and, if asked, of linear terms that bear no
// penalty. The latter is the kernel machine regression of Liu, Lin and Ghosh (2007).
class KernelRidge : public FittedModel {
 public:
  KernelRidge(Dataset data, RidgeOptions options);

  struct Summary {
    std::vector<double> gammas;  // of the kernel's columns
    double alpha = 0;
    std::optional<std::size_t> landmarks;  // none if the fit is exact
    double intercept = 0;
    std::vector<double> coefficients;  // of the linear columns
    std::vector<double> standardErrors;
    double sigma = 0;  // of the noise, at the mean weight
  };

  const Summary& summary() const { return summary_; }
  // Of the kernel's columns.
  std::span<const ColumnScale> scales() const { return kernelScales_; }
  double linearShare() const override { return fallback_ ? 1 - fallback_->share() : 0; }

  Column predict(const Table& locations) const override;
  // Of f at each location, in the Gaussian process whose posterior mean is the fit.
  Column variance(const Table& locations) const;

 private:
  RidgeRows prepare(Dataset data, const RidgeOptions& options);
  Table kernelPart(const Table& locations) const;
  Table linearPart(const Table& locations) const;
  std::optional<Table> findLandmarks(const RidgeRows& rows, RidgeOptions& options) const;
  void solve(const RidgeRows& rows, double alpha, const std::optional<Table>& landmarks);
  void summariseLinearPart();
  void prepareFallback(const Dataset& data, double alpha);

  std::vector<int> kernelColumns_;
  std::vector<int> linearColumns_;
  bool hasIntercept_;
  std::vector<ColumnScale> kernelScales_;
  std::vector<Moments> linearScales_;
  Moments response_;

  RidgeKernel kernel_;
  std::unique_ptr<RidgeSystem> system_;
  std::unique_ptr<LeastSquares> linearFit_;
  Column coefficients_;
  double signalVariance_ = 0;  // for the standardised y
  std::unique_ptr<ScaledFallback> fallback_;
  Summary summary_;
};

}  // namespace kernreg::models
