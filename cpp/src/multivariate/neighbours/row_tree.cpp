#include "multivariate/neighbours/row_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "numerics/random.hpp"

namespace kernreg::multivariate {
namespace {

// Among many rows windows hold many too, and the last cuts would cost more than they save.
std::size_t leafSizeFor(std::size_t rows) {
  return std::clamp<std::size_t>(rows / 2048, 64, 320);
}

// A cut is chosen from this many of a node's rows. An exact median costs several times the cut itself.
constexpr std::size_t subsampleSize = 15;
// A table of more rows than this is out of cache, and costs a miss a row once a node holds so small a share.
constexpr std::size_t cachedRows = 50'000;
constexpr std::size_t sparseness = 16;

using Rows = std::span<std::uint32_t>;

// Rows at or below `value` go left.
struct Cut {
  int column = 0;
  double value = 0;
};

// Halves `rows` across the column in which they are farthest apart, if they are apart at all.
std::optional<Cut> chooseCut(const Sample& sample, const Window& window, const Table& x, RowIndices rows) {
  std::optional<Cut> cut;
  double widest = 0;
  for (int j = 0; j < sample.columns(); ++j) {
    Extent extent;
    for (const std::uint32_t row : rows) extent.include(x(row, j));
    const double scaled = window.inverseBandwidth[j] * std::min(extent.length(), sample.maxDistance[j]);
    const double squared = j < sample.continuous ? square(scaled) : scaled;
    if (squared > widest) {
      widest = squared;
      cut = Cut{j, std::nextafter(extent.max, -infinity)};
    }
  }
  if (!cut) return cut;

  Column values = take(x.column(cut->column), rows);
  double* middle = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), middle, values.end());
  cut->value = std::min(cut->value, *middle);
  return cut;
}

// Without a branch, since either side is as likely. Returns how many rows go left.
std::uint32_t partition(Rows rows, Values column, double value, std::uint32_t* scratch) {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
  for (const std::uint32_t row : rows) {
    const bool goesLeft = column[row] <= value;
    rows[left] = scratch[right] = row;
    left += goesLeft;
    right += !goesLeft;
  }
  std::copy_n(scratch, right, rows.begin() + left);
  return left;
}

struct Splitter {
  const Sample& sample;
  const Window& window;
  std::vector<RowTree::Node>& nodes;
  Buffer<std::uint32_t> scratch{sample.size()};
  Random random{1};

  // `rows` lists the node's rows as indices into `x`, and is left in the order of the leaves.
  void split(std::uint32_t index, const Table& x, Rows rows) {
    if (rows.size() <= leafSizeFor(sample.size())) return;
    if (rows.size() * sparseness < x.rows() && x.rows() > cachedRows) return splitCopy(index, x, rows);

    std::array<std::uint32_t, subsampleSize> subsample;
    for (std::uint32_t& row : subsample) row = rows[random.below(rows.size())];
    std::optional<Cut> cut = chooseCut(sample, window, x, subsample);
    if (!cut) cut = chooseCut(sample, window, x, rows);
    if (!cut) return;

    const std::uint32_t left = partition(rows, x.column(cut->column), cut->value, scratch.data());
    const RowTree::Node node = nodes[index];
    const auto children = static_cast<std::uint32_t>(nodes.size());
    nodes[index].children = children;
    nodes.push_back({node.begin, node.begin + left});
    nodes.push_back({node.begin + left, node.end});
    split(children, x, rows.first(left));
    split(children + 1, x, rows.subspan(left));
  }

  // Rows scattered through a large table would miss the cache at every level. A copy misses it once.
  void splitCopy(std::uint32_t index, const Table& x, Rows rows) {
    Indices order = rowRange(0, rows.size());
    split(index, x.take(rows), order);
    for (std::uint32_t& position : order) position = rows[position];
    std::ranges::copy(order, rows.begin());
  }
};

}  // namespace

RowTree::RowTree(const Sample& sample, const Window& window, bool prune) {
  const auto size = static_cast<std::uint32_t>(sample.size());
  Indices order = rowRange(0, size + 1);
  order[size] = 0;
  nodes_.push_back({0, size});
  if (prune) Splitter{sample, window, nodes_}.split(0, sample.data.x, Rows(order).first(size));

  x = sample.data.x.take(order);
  y = take(sample.data.y, order);
  for (double& value : y) value -= sample.centre;
  weights = sample.data.weights.empty() ? Column(size + 1, 1) : take(sample.data.weights, order);
  weights[size] = 0;
  sources = std::move(order);
  measureBoxes();
}

// Children come after their parent, so a pass from the end meets them first.
void RowTree::measureBoxes() {
  boxes_.resize(nodes_.size() * x.columns());
  for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
    const Node& here = nodes_[index];
    for (int j = 0; j < x.columns(); ++j) {
      Extent& extent = boxes_[index * x.columns() + j];
      if (here.children == 0) {
        extent = extentOf(x.column(j).subspan(here.begin, here.end - here.begin));
      } else {
        const Extent left = box(here.children)[j];
        const Extent right = box(here.children + 1)[j];
        extent = {std::min(left.min, right.min), std::max(left.max, right.max)};
      }
    }
  }
}

}  // namespace kernreg::multivariate
