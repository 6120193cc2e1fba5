#pragma once

#include "models/metric/metric_search.hpp"
#include "models/shared/column_scale.hpp"
#include "models/shared/preparation.hpp"

namespace kernreg::models {

// Metric learning for kernel regression: the Nadaraya–Watson estimate with weights exp(−|A(x − x₀)|²), where
// A minimises the leave-one-out error.
class LearnedMetric : public FittedModel {
 public:
  LearnedMetric(Dataset data, const MetricOptions& options);

  MetricForm form() const { return chosen_.form; }
  std::span<const ColumnScale> scales() const { return scales_; }
  // A, in the units of the warped columns.
  Table matrix() const;

  Column predict(const Table& locations) const override;
  // A(x − median), a column for each row of A.
  Table transform(const Table& locations) const;

 private:
  Table map(Table locations) const;

  std::vector<ColumnScale> scales_;
  Moments response_;
  ChosenMetric chosen_;
  MappedRows rows_;
  Column y_;
};

}  // namespace kernreg::models
