#pragma once

#include "models/metric/metric_loss.hpp"

namespace kernreg::models {

enum class MetricForm { automatic, scalar, diagonal, full, lowRank };

struct MetricOptions {
  MetricForm form = MetricForm::automatic;
  // Given with `lowRank`, and only then.
  std::optional<int> rank = {};
};

struct ChosenMetric {
  Metric metric;
  MetricForm form = MetricForm::scalar;
};

// `data` has standardised columns and y, and positive weights. It is tuned on the rows `tuning`, which are in
// random order.
ChosenMetric searchMetric(const Dataset& data, RowIndices tuning, const MetricOptions& options);

}  // namespace kernreg::models
