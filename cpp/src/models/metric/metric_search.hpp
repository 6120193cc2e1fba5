#pragma once

#include "models/metric/metric_loss.hpp"

namespace kernreg::models {

enum class MetricForm { automatic, scalar, diagonal, full, lowRank };

struct MetricOptions {
  MetricForm form = MetricForm::automatic;
  // Given with `lowRank`, and only then.
  std::optional<int> rank = {};
  // Whether the kernel may smooth what a plane leaves, and the estimates are drawn towards the linear fit.
  bool fallback = false;
};

struct ChosenMetric {
  Metric metric;
  MetricForm form = MetricForm::scalar;
  double error = 0;  // by leaving one out, with Akaike's allowance for the entries that were learnt
};

// `data` has standardised columns and y, and positive weights. Its rows are in random order.
ChosenMetric searchMetric(const Dataset& data, const MetricOptions& options);

}  // namespace kernreg::models
