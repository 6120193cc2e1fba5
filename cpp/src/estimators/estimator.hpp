#pragma once

#include <memory>

#include "data/axis_transform.hpp"
#include "data/estimate.hpp"
#include "estimators/prepared_sample.hpp"
#include "kernels/kernel.hpp"
#include "kernreg/options.hpp"
#include "kernreg/results.hpp"

namespace kernreg {

// Options that have passed every check, and the values whose defaults depend on the others.
struct ResolvedOptions {
  const Options& given;
  Kernel kernel;
  int degree;
  int robust;
  std::optional<double> span;
  // Of a quantile curve.
  double level = 0.5;
  // The two forms of `bandwidth`.
  std::optional<double> bandwidth;
  std::optional<std::string_view> selector;
  std::variant<Bounds, std::string> bounds;
  bool isAdaptive;
  bool isDensity;
  bool isQuantile;
  // Whether `season` is "auto".
  bool looksForSeasons = false;
};

// The rows as an estimator's noise model sees them: means of y at increasing x, which may be taken as
// independent.
struct BinnedMeans {
  Column x;
  Column y;
  Column se;
  // If x has a long tail: an axis that draws it in, and the penalty of a fit along it.
  std::optional<AsinhTransform> warp = {};
  double warpPenalty = 0;
};

// One way to fit a curve, with its options, on one set of rows. It lives for one call, so whatever is worth
// keeping goes in the PreparedSample's cache. Its row in smoother/table.cpp says which of these it has.
class Estimator {
 public:
  explicit Estimator(PreparedSample& data) : data_(data) {}
  Estimator(const Estimator&) = delete;
  virtual ~Estimator() = default;

  virtual Estimate fit(Targets targets) = 0;
  // What the default grid spans.
  virtual Extent domain() { return data_.facts().xExtent; }
  // The x at which the curve may jump, in increasing order.
  virtual Values breaks() { return {}; }

  // For a linear estimator: each sorted row's weight in the estimate at x₀.
  virtual Column weights(double x0);
  virtual Diagnostics diagnose();
  virtual BandwidthSelection selectBandwidth();
  // None, unless the estimator is free to choose its own model.
  virtual BinnedMeans binnedMeans() { return {}; }

 protected:
  PreparedSample& data_;
};

using EstimatorPointer = std::unique_ptr<Estimator>;

// The options and the rows must outlive the estimator.
using EstimatorFactory = EstimatorPointer (*)(const ResolvedOptions&, PreparedSample&);

// An estimator that changes what goes into another or comes out of it, and so serves them all. What it does
// not override is the inner one's.
class EstimatorWrapper : public Estimator {
 public:
  EstimatorWrapper(PreparedSample& data, EstimatorPointer inner)
      : Estimator(data), inner_(std::move(inner)) {}

  Estimate fit(Targets targets) override { return inner_->fit(targets); }
  Extent domain() override { return inner_->domain(); }
  Values breaks() override { return inner_->breaks(); }
  Column weights(double x0) override { return inner_->weights(x0); }
  Diagnostics diagnose() override { return inner_->diagnose(); }
  BandwidthSelection selectBandwidth() override { return inner_->selectBandwidth(); }
  BinnedMeans binnedMeans() override { return inner_->binnedMeans(); }

 protected:
  EstimatorPointer inner_;
};

// Makes the wrapped estimator, on these rows or on others derived from them, and with the call's options or
// others. It lasts only as long as the wrapper's own factory runs.
struct InnerFactory {
  EstimatorPointer operator()(PreparedSample& rows) const { return create(rows, options); }
  EstimatorPointer operator()(PreparedSample& rows, const ResolvedOptions& other) const {
    return create(rows, other);
  }

  FunctionRef<EstimatorPointer(PreparedSample&, const ResolvedOptions&)> create;
  const ResolvedOptions& options;
  // Gives other options their defaults. It does not check them.
  FunctionRef<ResolvedOptions(const Options&)> resolve;
};

using WrapperFactory = EstimatorPointer (*)(const ResolvedOptions&, PreparedSample&, InnerFactory inner);

}  // namespace kernreg
