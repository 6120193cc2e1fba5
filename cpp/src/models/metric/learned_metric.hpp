#pragma once

#include "models/metric/metric_search.hpp"
#include "models/shared/column_scale.hpp"
#include "models/shared/preparation.hpp"

namespace kernreg::models {

// Metric learning for kernel regression: the Nadaraya–Watson estimate with weights exp(−|A(x − x₀)|²), where
// A minimises the leave-one-out error.
class LearnedMetric {
 public:
  // `data` holds usable rows only.
  LearnedMetric(Dataset data, const MetricOptions& options);

  std::size_t size() const { return size_; }
  MetricForm form() const { return chosen_.form; }
  std::span<const ColumnScale> scales() const { return scales_; }
  // A, in the units of the warped columns.
  Table matrix() const;
  const std::vector<std::string>& warnings() const { return warnings_; }

  Column predict(const Table& locations) const;
  // A(x − median), a column for each row of A.
  Table transform(const Table& locations) const;

 private:
  Table map(Table locations) const;

  std::size_t size_;
  std::vector<std::string> names_;
  std::vector<std::string> warnings_;
  std::vector<ColumnScale> scales_;
  Moments response_;
  ChosenMetric chosen_;
  MappedRows rows_;
  Column y_;
};

}  // namespace kernreg::models
