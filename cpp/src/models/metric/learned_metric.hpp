#pragma once

#include <memory>

#include "models/metric/metric_search.hpp"
#include "models/shared/preparation.hpp"
#include "models/shared/scaled_fallback.hpp"

namespace kernreg::models {

// Metric learning for kernel regression: the Nadaraya–Watson estimate with weights exp(−|A(x − x₀)|²), where
// A minimises the leave-one-out error. A weighted mean flattens a trend, so it may be of what a plane leaves.
class LearnedMetric : public FittedModel {
 public:
  LearnedMetric(Dataset data, const MetricOptions& options);

  MetricForm form() const { return chosen_.form; }
  std::span<const ColumnScale> scales() const { return scales_; }
  // A, in the units of the warped columns.
  Table matrix() const;
  bool hasPlane() const { return hasPlane_; }
  double linearShare() const override { return fallback_ ? 1 - fallback_->share() : 0; }

  Column predict(const Table& locations) const override;
  // A(x − median), a column for each row of A.
  Table transform(const Table& locations) const;

 private:
  // The estimator under a given metric. It takes scaled columns.
  class Surface {
   public:
    Surface(Dataset data, const Metric& metric, bool withPlane);

    std::size_t rows() const { return residuals_.size(); }
    std::size_t blockRows() const { return rows_.blockRows(); }
    Column at(const Table& locations) const;

   private:
    const Metric& metric_;
    MappedRows rows_;
    std::optional<LinearFit> plane_;
    Moments response_;
    Column residuals_;  // standardised
  };

  void chooseMetric(Dataset tuning, const MetricOptions& options);
  void prepareFallback(const Dataset& data);

  std::vector<ColumnScale> scales_;
  ChosenMetric chosen_;
  bool hasPlane_ = false;
  std::unique_ptr<Surface> surface_;
  std::unique_ptr<ScaledFallback> fallback_;
};

}  // namespace kernreg::models
