#include "kernreg/engine/one_pass.hpp"

#include <vector>

#include "kernreg/engine/cell_sums.hpp"
#include "kernreg/engine/sorted_sample.hpp"

namespace kernreg {
namespace {

// The cells cannot tell how tight a cluster is, so the rows that are read again allow for any.
constexpr double tightestSpread = 0;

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

}  // namespace

std::optional<OnePass> OnePass::over(const Sample& sample, const Summation& summation,
                                     const Windows& windows) {
  if (windows.size() == 0) return {};
  std::optional<Partition> partition = Partition::plan(summation, windows, sample);
  if (!partition) return {};
  return OnePass(sample, std::move(*partition));
}

OnePass::OnePass(const Sample& sample, Partition partition)
    : sample_(sample), partition_(std::move(partition)), tree_(sumCells()) {}

Cells OnePass::sumCells() {
  CellSums sums(partition_.frames(), partition_.order());
  forEachChunk(sample_, partition_, [&](const LocatedRows& rows) { sums.add(rows, sample_.response); });

  cellOf_ = Indices(partition_.size());
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < partition_.size(); ++cell) {
    if (!sums.isEmpty(cell)) cellOf_[count++] = cell;
  }
  const int order = sums.order();
  Cells cells{Buffer<Frame>(count), Buffer<Extent>(count), Buffer<Pair>(count * order), order};
  masses_ = Buffer<Pair>(count);
  for (std::size_t point = 0; point < count; ++point) {
    const std::size_t cell = cellOf_[point];
    cells.frames[point] = partition_.frames()[cell];
    cells.extents[point] = sums.extent(cell);
    std::ranges::copy(sums.moments(cell), &cells.moments[point * order]);
    masses_[point] = sums.moments(cell)[0];
  }
  return cells;
}

// The rows of the wanted points, with y standardised. A cell of tied rows is one row, already summed.
Sample OnePass::rowsOf(std::span<const bool> wanted) const {
  const std::size_t room = sample_.rows + 1;
  Column x(room);
  Column y(room);
  Column w(room);
  std::size_t count = 0;
  Buffer<std::uint8_t> reread(partition_.size(), 0);
  bool anyReread = false;
  for (std::size_t point = 0; point < wanted.size(); ++point) {
    if (!wanted[point]) continue;
    if (tree_.extent(point).length() > 0) {
      reread[cellOf_[point]] = 1;
      anyReread = true;
      continue;
    }
    x[count] = tree_.x()[point];
    y[count] = masses_[point][1] / masses_[point][0];
    w[count++] = masses_[point][0];
  }

  if (anyReread) {
    forEachChunk(sample_, partition_, [&](const LocatedRows& rows) {
      for (std::size_t i = 0; i < rows.count; ++i) {
        if (reread[rows.cells[i]] == 0 || (rows.w != nullptr && rows.w[i] == 0)) continue;
        x[count] = rows.x[i];
        y[count] = sample_.response.standardise(rows.y[i]);
        w[count++] = rows.w != nullptr ? rows.w[i] : 1;
      }
    });
  }
  for (Column* column : {&x, &y, &w}) column->truncate(count);
  Sample rows(std::move(x), std::move(y), std::move(w));
  rows.response = {};
  return rows;
}

void OnePass::forEachFit(const LocalModel& model, const Windows& windows, FitVisitor visit) const {
  const Summer summer(tree_, model.summation());
  std::vector<double> centres;
  std::vector<std::size_t> numbers;
  Buffer<bool> wanted(tree_.size(), false);

  kernreg::forEachFit(tree_, model, windows, [&](std::size_t i, const LocalFit& fit) {
    if (fit.resolved) {
      visit(i, fit);
      return;
    }
    const Window window = windows[i];
    centres.push_back(window.centre);
    numbers.push_back(i);
    const Range range =
        pointsThatMatter(summer, window, model.degree, tree_.nearest(window.centre), tightestSpread);
    std::fill_n(&wanted[range.begin], range.size(), true);
  });
  if (centres.empty()) return;

  const SortedSample rows(rowsOf(wanted));
  kernreg::forEachFit(Tree(rows.x, rows.masses()), model, {centres, windows.bandwidths},
                      [&](std::size_t i, const LocalFit& fit) { visit(numbers[i], fit); });
}

}  // namespace kernreg
