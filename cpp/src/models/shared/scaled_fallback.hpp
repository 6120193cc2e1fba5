#pragma once

#include <memory>

#include "models/shared/column_scale.hpp"
#include "multivariate/fallback/fallback.hpp"

namespace kernreg::models {

// The fall-back of a model that sees every column through its `ColumnScale`. Its line is in the columns as
// they were given, unless one in their warps fits clearly better.
class ScaledFallback {
 public:
  // The model's estimates from some rows, with the same tuning. It takes scaled columns.
  using Refit = FunctionRef<Column(Dataset training, const Table& locations)>;

  // None if the rows are too few for a linear fit. `lengths` are the model's own length scales.
  static std::unique_ptr<ScaledFallback> create(const Dataset& data, std::span<const ColumnScale> scales,
                                                Values lengths, ShareOptions options, Refit refit);

  ScaledFallback(Fallback fallback, bool isWarped) : fallback_(std::move(fallback)), isWarped_(isWarped) {}

  double share() const { return fallback_.share(); }
  void apply(const Table& locations, const Table& seen, std::span<double> estimates,
             Values nearness = {}) const {
    fallback_.apply(isWarped_ ? seen : locations, seen, estimates, nearness);
  }

 private:
  Fallback fallback_;
  bool isWarped_;
};

}  // namespace kernreg::models
