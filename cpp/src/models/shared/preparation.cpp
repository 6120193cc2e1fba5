#include "models/shared/preparation.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/row_order.hpp"
#include "multivariate/fallback/units.hpp"
#include "numerics/extent.hpp"
#include "numerics/progress.hpp"

namespace kernreg::models {

double prepareRows(Dataset& data) {
  dropWeightlessRows(data);
  data = shuffled(data);
  if (data.weights.empty()) data.weights = Column(data.size(), 1.0);
  const double mean = normaliseToMeanOne(data.weights);
  // The floor keeps a weight's reciprocal finite.
  for (double& weight : data.weights) weight = std::max(weight, 1e-100);
  return mean;
}

Table sliceRows(const Table& x, std::size_t first, std::size_t end) {
  return x.take(rowRange(first, std::min(end, x.rows())));
}

Dataset sliceRows(const Dataset& data, std::size_t first, std::size_t end) {
  return data.take(rowRange(first, std::min(end, data.size())));
}

Dataset rowsToTuneOn(Dataset data) {
  const std::optional<Units> units = findUnits(data);
  return units ? shuffled(units->means) : std::move(data);
}

Column answerInBlocks(const Table& locations, std::span<const std::string> names, std::size_t blockRows,
                      FunctionRef<Column(Table)> answer) {
  refuseInfinities(locations, names);
  Column result(locations.rows(), notANumber);
  std::vector<std::uint32_t> rows;
  for (std::size_t row = 0; row < locations.rows();) {
    reportProgress(static_cast<double>(row) / static_cast<double>(locations.rows()));
    for (rows.clear(); row < locations.rows() && rows.size() < blockRows; ++row) {
      if (locations.isComplete(row)) rows.push_back(row);
    }
    if (rows.empty()) break;
    const Column values = answer(locations.take(rows));
    for (std::size_t i = 0; i < rows.size(); ++i) result[rows[i]] = values[i];
  }
  return result;
}

}  // namespace kernreg::models
