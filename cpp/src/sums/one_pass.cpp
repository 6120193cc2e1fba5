#include "sums/one_pass.hpp"

#include "sums/cell_sums.hpp"
#include "sums/recentred_fit.hpp"

namespace kernreg {
namespace {

// The cells cannot tell how tight a cluster is, so the rows that are read again allow for any.
constexpr double tightestSpread = 0;

// With more than one row in this many outside it, the bulk was misjudged, and sorting is quicker.
constexpr std::size_t rowsPerOutlying = 16;

void forEachChunk(const Sample& sample, const Partition& partition,
                  FunctionRef<void(const LocatedRows&)> visit) {
  constexpr std::size_t chunk = 512;
  std::array<std::uint32_t, chunk> cells;
  for (std::size_t begin = 0; begin < sample.rows; begin += chunk) {
    const std::size_t count = std::min(chunk, sample.rows - begin);
    partition.locate({&sample.x[begin], count}, cells.data());
    const double* w = sample.w.empty() ? nullptr : &sample.w[begin];
    visit({count, cells.data(), &sample.x[begin], &sample.y[begin], w});
  }
}

// Notes the rows that fall in some of a partition's cells.
class RowPicker {
 public:
  RowPicker(const Sample& sample, const Partition& partition)
      : sample_(sample), wanted_(partition.size(), false), rows_(sample.rows) {}

  void want(std::size_t cell) { wanted_[cell] = true; }
  std::size_t count() const { return count_; }

  void pickFrom(const LocatedRows& located) {
    const std::size_t first = located.x - sample_.x.data();
    const bool* wanted = wanted_.data();
    for (std::size_t i = 0; i < located.count; ++i) {
      if (!wanted[located.cells[i]]) [[likely]]
        continue;
      if (located.w == nullptr || located.w[i] > 0) rows_[count_++] = first + i;
    }
  }

  // On the whole sample's scales: frequencies are the weights that are not scaled again.
  SortedSample sorted() const {
    const std::span picked(rows_.data(), count_);
    Sample rows(gather(sample_.x, picked), gather(sample_.y, picked),
                sample_.w.empty() ? Column() : gather(sample_.w, picked), WeightType::frequency);
    rows.response = sample_.response;
    return SortedSample(std::move(rows));
  }

 private:
  const Sample& sample_;
  Buffer<bool> wanted_;
  Indices rows_;
  std::size_t count_ = 0;
};

// The cells that hold any weight, between the outlying rows on either side.
Cells gatherCells(const Partition& partition, const CellSums& sums, const RowPicker& outlying) {
  std::optional<SortedSample> sorted;
  Buffer<Mass> outlyingMasses;
  if (outlying.count() > 0) outlyingMasses = sorted.emplace(outlying.sorted()).masses();

  const int order = sums.order();
  const std::size_t room = partition.size() + outlyingMasses.size();
  Cells cells{Buffer<Frame>(room), Buffer<Extent>(room), Buffer<Mass>(room * order, Mass{}), order};
  std::size_t count = 0;
  const auto add = [&](Frame frame, Extent extent, std::span<const Mass> moments) {
    // Tied rows need no frame, and are then as good as the rows themselves.
    const bool tied = extent.length() == 0;
    cells.frames[count] = tied ? Frame{extent.min, 0} : frame;
    cells.extents[count] = extent;
    std::ranges::copy(tied ? moments.first(1) : moments, &cells.moments[count++ * order]);
  };
  std::size_t next = 0;
  const auto addOutlyingBelow = [&](double limit) {
    for (; next < outlyingMasses.size() && sorted->x[next] < limit; ++next)
      add({}, {sorted->x[next], sorted->x[next]}, {&outlyingMasses[next], 1});
  };

  for (std::size_t cell = 1; cell + 1 < partition.size(); ++cell) {
    if (sums.isEmpty(cell)) continue;
    addOutlyingBelow(sums.extent(cell).min);
    add(partition.frames()[cell], sums.extent(cell), sums.moments(cell));
  }
  addOutlyingBelow(infinity);
  cells.frames.truncate(count);
  cells.extents.truncate(count);
  cells.moments.truncate(count * order);
  return cells;
}

}  // namespace

std::optional<OnePass> OnePass::over(const Sample& sample, const SumSpec& spec, const Windows& windows) {
  if (windows.size() == 0) return {};
  std::optional<Partition> partition = Partition::plan(spec, windows, sample);
  if (!partition) return {};

  CellSums sums(partition->frames(), partition->order());
  RowPicker outlying(sample, *partition);
  const std::array outerCells{std::size_t{0}, partition->size() - 1};
  for (const std::size_t cell : outerCells) outlying.want(cell);
  forEachChunk(sample, *partition, [&](const LocatedRows& rows) {
    sums.add(rows, sample.response);
    if (sums.isEmpty(outerCells[0]) && sums.isEmpty(outerCells[1])) return;
    outlying.pickFrom(rows);
    for (const std::size_t cell : outerCells) sums.clear(cell, {});
  });
  if (outlying.count() > sample.rows / rowsPerOutlying) return {};

  Cells cells = gatherCells(*partition, sums, outlying);
  return OnePass(sample, std::move(*partition), std::move(cells));
}

SortedSample OnePass::rowsFor(const SumSpec& spec, const Windows& windows) const {
  const KernelSums kernelSums(tree_, spec);
  RowPicker picker(sample_, partition_);
  Buffer<bool> matters(tree_.size(), false);
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Window window = windows[i];
    const Range range = pointsThatMatter(kernelSums, window, spec.highestPower / 2,
                                         tree_.nearest(window.centre), tightestSpread);
    std::fill_n(&matters[range.begin], range.size(), true);
  }
  Indices cellOf(tree_.size());
  partition_.locate(tree_.x(), cellOf.data());
  for (std::size_t point = 0; point < tree_.size(); ++point) {
    if (matters[point]) picker.want(cellOf[point]);
  }
  forEachChunk(sample_, partition_, [&](const LocatedRows& rows) { picker.pickFrom(rows); });
  return picker.sorted();
}

}  // namespace kernreg
