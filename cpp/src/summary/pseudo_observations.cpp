#include "summary/pseudo_observations.hpp"

#include "data/pooling.hpp"

namespace kernreg {
namespace {

// A smaller variance of t may be mostly rounding.
constexpr double minVariance = 1e-10;
// So may a smaller share of a sum of squares.
constexpr double minShare = 1e-13;

struct PseudoObservations {
  Column x, y, w, counts, scatter;
  std::size_t size = 0;

  explicit PseudoObservations(std::size_t cells) {
    for (Column* column : {&x, &y, &w, &counts, &scatter}) *column = Column(2 * cells);
  }

  void add(const CellRecord& cell, Frame frame, WeightType weightType) {
    const double weight = cell.moments[0].weight();
    const double count = weightType == WeightType::frequency ? weight : cell.tally.rows;
    const double t = cell.moments[1].weight() / weight;
    const double e = cell.moments[0].weightedY() / weight;
    const double variance = cell.moments[2].weight() / weight - t * t;
    const WeightedSquares squares = cell.squaresAbout(e);
    const auto placeOf = [&](double offset) {
      return std::clamp(frame.centre + (t + offset) * frame.halfWidth, cell.extent.min, cell.extent.max);
    };

    const auto nodes = twoPointRule(t, cell.moments[2].weight() / weight, cell.moments[3].weight() / weight);
    const bool hasLine =
        count >= 2 && variance > minVariance && placeOf(nodes[0].offset) < placeOf(nodes[1].offset);
    const double slope = hasLine ? (cell.moments[1].weightedY() / weight - t * e) / variance : 0;

    double residual = squares.byWeight - weight * slope * slope * variance;
    if (!(residual > minShare * cell.tally.squares.byWeight)) residual = 0;
    // The rows are taken to share the weight equally, so the scatter must carry what unequal weights do.
    const double unevenness = count / weight * squares.bySquaredWeight / squares.byWeight;
    if (weightType == WeightType::relative && residual > 0 && unevenness > 0) residual *= unevenness;

    const auto append = [&](double offset, double share, double rows, double shareOfScatter) {
      x[size] = placeOf(offset);
      y[size] = cell.tally.reference + (e + slope * offset);
      w[size] = share * weight;
      counts[size] = rows;
      scatter[size++] = shareOfScatter * residual;
    };
    if (!hasLine) {
      append(0, 1, count, 1);
      return;
    }
    for (const auto [offset, share] : nodes) {
      const double rows = std::clamp(share * count, 1.0, count - 1);
      append(offset, share, rows, count > 2 ? (rows - 1) / (count - 2) : 0);
    }
  }
};

// The moments in the sample's units of weight and y.
Cells standardised(std::span<CellRecord> records, CellGrid grid, const SampleFacts& units) {
  const std::size_t count = records.size();
  Cells cells{Buffer<Frame>(count), Buffer<Extent>(count), Buffer<Mass>(count * summaryOrder, Mass{}),
              summaryOrder};
  for (std::size_t i = 0; i < count; ++i) {
    CellRecord& cell = records[i];
    cell.recentre(units.response.centre);
    // A cell of one x is a point, which every kernel weighs exactly.
    const bool isPoint = cell.extent.length() == 0;
    cells.frames[i] = isPoint ? Frame{cell.extent.min, 0} : grid.frameOf(cell.extent.min);
    cells.extents[i] = cell.extent;
    for (int k = 0; k < (isPoint ? 1 : summaryOrder); ++k) {
      cells.moments[i * summaryOrder + k] =
          Mass(cell.moments[k].weight() / units.weightUnit,
               cell.moments[k].weightedY() / units.weightUnit / units.response.scale);
    }
  }
  return cells;
}

}  // namespace

std::unique_ptr<PreparedSample> prepareCells(Buffer<CellRecord> records, CellGrid grid, WeightType weightType,
                                             LocalSource source) {
  PseudoObservations rows(records.size());
  for (const CellRecord& cell : records) rows.add(cell, grid.frameOf(cell.extent.min), weightType);
  for (Column* column : {&rows.x, &rows.y, &rows.w, &rows.counts, &rows.scatter}) column->truncate(rows.size);

  SortedSample sample(Sample(std::move(rows.x), std::move(rows.y), std::move(rows.w)));
  sample.xExtent = {records.front().extent.min, records.back().extent.max};
  for (double& scatter : rows.scatter) scatter = scatter / sample.weightUnit / square(sample.response.scale);
  sample.standFor(std::move(rows.counts), std::move(rows.scatter));
  std::optional<Tree> tree;
  if (source == LocalSource::moments) tree.emplace(standardised(records, grid, sample));
  return std::make_unique<PreparedSample>(std::move(sample), std::move(tree));
}

}  // namespace kernreg
