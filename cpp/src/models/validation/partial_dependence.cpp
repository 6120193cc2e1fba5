#include "models/validation/partial_dependence.hpp"

#include "multivariate/data/row_order.hpp"
#include "numerics/moments.hpp"
#include "numerics/progress_stage.hpp"

namespace kernreg::models {

std::vector<PartialDependence> partialDependence(const FittedModel& model, const Table& rows,
                                                 const PartialDependenceOptions& options) {
  refuseInfinities(rows, model.names());
  const Table complete =
      rows.take(rowsWhere(rows.rows(), [&](std::size_t row) { return rows.isComplete(row); }));
  if (complete.rows() == 0)
    fail(ErrorCode::invalidData, {"There is no usable row: none has all of its values."});
  const Indices drawn = shuffledRows(keysOf(complete), options.maxRows);
  const std::size_t count = drawn.size();

  // A copy of the rows for each grid point, and a last one that stays as it is: one call predicts them all.
  checkCells((options.points + 1.0) * static_cast<double>(count), rows.columns());
  Indices copies((options.points + 1) * count);
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = drawn[i % count];

  std::vector<PartialDependence> curves;
  ProgressStage stage(0, 0);
  for (const int j : options.columns) {
    stage.advance(static_cast<double>(curves.size() + 1) / static_cast<double>(options.columns.size()));
    PartialDependence curve{evenPoints(extentOf(complete.column(j)), options.points), Column(options.points)};
    Table locations = complete.take(copies);
    for (int k = 0; k < options.points; ++k) std::fill_n(&locations(k * count, j), count, curve.x[k]);

    const Column estimates = model.predict(locations);
    const auto meanOfCopy = [&](int k) {
      return momentsOf(Values(estimates).subspan(k * count, count)).mean;
    };
    const double baseline = meanOfCopy(options.points);
    for (int k = 0; k < options.points; ++k) curve.y[k] = meanOfCopy(k) - baseline;
    curves.push_back(std::move(curve));
  }
  return curves;
}

}  // namespace kernreg::models
