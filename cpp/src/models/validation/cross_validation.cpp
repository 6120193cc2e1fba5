#include "models/validation/cross_validation.hpp"

#include <cmath>

#include "multivariate/data/copies.hpp"
#include "multivariate/data/groups.hpp"
#include "multivariate/data/row_order.hpp"
#include "numerics/moments.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {
namespace {

// Copies of a row are held out together, or each would be predicted from its twin.
Column labelsToHoldOut(const Dataset& data) {
  if (!data.clusters.empty() || !holdsCopies(data, false)) return data.clusters.copy();
  const std::vector<Values> keys = keysOf(data);
  Column labels(data.size());
  forEachTie(sortRows(keys), std::span(keys).first(1 + data.x.columns()), [&](RowIndices rows) {
    for (const std::uint32_t row : rows) labels[row] = rows[0];
  });
  return labels;
}

Buffer<int> assignFolds(const Dataset& data, int folds) {
  const Groups groups = drawGroups(data, labelsToHoldOut(data));
  if (folds < 2 || static_cast<std::size_t>(folds) > groups.count) {
    failOption("folds", {"folds is ", folds, ", but must be from 2 to the number of ",
                         data.clusters.empty() ? "rows" : "clusters", " to hold out, ", groups.count, "."});
  }
  Buffer<int> foldOf(data.size());
  for (std::size_t row = 0; row < data.size(); ++row)
    foldOf[row] = static_cast<int>(groups.ofRow[row] % folds);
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
    const std::unique_ptr<FittedModel> model = fit(usableRows(data.take(training)));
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
