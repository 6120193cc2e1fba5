#include "models/validation/cross_validation.hpp"

#include <cmath>

#include "multivariate/data/copies.hpp"
#include "multivariate/data/row_order.hpp"
#include "numerics/moments.hpp"
#include "numerics/progress_stage.hpp"
#include "numerics/random.hpp"

namespace kernreg::models {
namespace {

// Each row's fold. Copies of a row share one, or each would be predicted from its twin.
Buffer<int> assignFolds(const Dataset& data, int folds) {
  const std::vector<Values> keys = keysOf(data);
  const Indices sorted = sortRows(keys);
  std::vector<RowIndices> groups;
  if (mergeCopies(data, false)) {
    forEachTie(sorted, std::span(keys).first(1 + data.x.columns()),
               [&](RowIndices rows) { groups.push_back(rows); });
  } else {
    for (const std::uint32_t& row : sorted) groups.emplace_back(&row, 1);
  }
  if (folds < 2 || folds > std::ssize(groups)) {
    failOption("folds", {"folds is ", folds, ", but must be from 2 to the number of rows to hold out, ",
                         groups.size(), "."});
  }

  Buffer<int> foldOf(data.size());
  Random random(1);
  for (std::size_t k = 0; k < groups.size(); ++k) {
    std::swap(groups[k], groups[k + random.below(groups.size() - k)]);
    for (const std::uint32_t row : groups[k]) foldOf[row] = static_cast<int>(k % folds);
  }
  return foldOf;
}

}  // namespace

CrossValidation crossValidate(Dataset data, int folds,
                              FunctionRef<std::unique_ptr<FittedModel>(Dataset)> fit) {
  dropWeightlessRows(data);
  const Buffer<int> foldOf = assignFolds(data, folds);
  Column errors(data.size());
  for (int fold = 0; fold < folds; ++fold) {
    const Indices training = rowsWhere(data.size(), [&](std::size_t row) { return foldOf[row] != fold; });
    const Indices heldOut = rowsWhere(data.size(), [&](std::size_t row) { return foldOf[row] == fold; });
    ProgressStage stage(static_cast<double>(fold) / folds, (fold + 0.9) / folds);
    const std::unique_ptr<FittedModel> model = fit(data.take(training));
    stage.advance((fold + 1.0) / folds);
    const Column estimates = model->predict(data.x.take(heldOut));
    for (std::size_t i = 0; i < heldOut.size(); ++i) errors[heldOut[i]] = estimates[i] - data.y[heldOut[i]];
  }

  if (!data.weights.empty()) normaliseToMeanOne(data.weights);
  const Moments error = momentsOf(errors, data.weights);
  const double rmse = std::hypot(error.mean, error.spread);
  const double spread = momentsOf(data.y, data.weights).spread;
  return {rmse, spread > 0 ? 1 - square(rmse / spread) : 0};
}

}  // namespace kernreg::models
