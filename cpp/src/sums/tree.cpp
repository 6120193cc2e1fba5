#include "sums/tree.hpp"

#include <array>
#include <bit>

#include "numerics/search.hpp"

namespace kernreg {

Tree::Tree(Values x, Buffer<Mass> masses) : x_(x), masses_(std::move(masses)) {
  double total = 0;
  double minWeight = infinity;
  std::size_t kept = 0;
  for (const Mass& mass : masses_) {
    total += mass.weight();
    minWeight = mass.weight() > 0 && mass.weight() < minWeight ? mass.weight() : minWeight;
    kept += mass.weight() > 0 ? 1 : 0;
  }
  weightRatio_ = std::max(1.0, total / minWeight);

  if (kept < x.size()) {
    ownX_ = Column(x.size());
    kept = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Mass mass = masses_[i];
      ownX_[kept] = x[i];
      masses_[kept] = mass;
      kept += mass.weight() > 0 ? 1 : 0;
    }
    ownX_.truncate(kept);
    masses_.truncate(kept);
    x_ = ownX_;
  }
  // A cell costs about as much as 16 loose points. Large trees have larger leaves to save memory.
  leafBits_ = kept < (1U << 15) ? 4 : kept < (1U << 18) ? 5 : kept < (1U << 21) ? 6 : 7;
}

Tree::Tree(Values x, Buffer<Mass> masses, const std::optional<Circle>& circle) {
  if (!circle) {
    *this = Tree(x, std::move(masses));
    return;
  }
  Column unrolled = circle->unrolled(x);
  Buffer<Mass> copies(unrolled.size());
  for (std::size_t first = 0; first < copies.size(); first += x.size())
    std::ranges::copy(masses, &copies[first]);
  *this = Tree(unrolled, std::move(copies));
  if (ownX_.empty()) ownX_ = std::move(unrolled);
  circle_ = circle;
}

Range Tree::ownPoints() const {
  if (!circle_) return {0, size()};
  const std::size_t count = size() / (2 * circle_->turns + 1);
  return {circle_->turns * count, (circle_->turns + 1) * count};
}

Tree::Tree(Cells leaves) : ownX_(leaves.frames.size()), x_(ownX_), leaves_(std::move(leaves)) {
  double total = 0;
  double minWeight = infinity;
  for (std::size_t i = 0; i < size(); ++i) {
    ownX_[i] = Frame::around(leaves_.extents[i].min, leaves_.extents[i].max).centre;
    const double weight = leaves_.moments[i * leaves_.order].weight();
    total += weight;
    minWeight = std::min(minWeight, weight);
  }
  weightRatio_ = std::max(1.0, total / minWeight);
}

Tree Tree::scaled(FunctionRef<double(std::size_t)> factorOf) const {
  const Range own = ownPoints();
  const std::size_t perPoint = holdsRows() ? 1 : leaves_.order;
  Buffer<Mass> amounts(holdsRows() ? masses().subspan(own.begin, own.size()) : leaves_.moments);
  for (std::size_t point = 0; point < own.size(); ++point) {
    const double factor = factorOf(own.begin + point);
    for (Mass& amount : std::span(amounts).subspan(point * perPoint, perPoint)) amount *= factor;
  }
  if (holdsRows()) return {x_.subspan(own.begin, own.size()), std::move(amounts), circle_};
  return Tree({leaves_.frames.copy(), leaves_.extents.copy(), std::move(amounts), leaves_.order});
}

Extent Tree::yExtent() const {
  if (yExtent_.length() >= 0) return yExtent_;
  for (const Mass& mass : masses_) yExtent_.include(mass.meanY());
  return yExtent_;
}

double Tree::distance(std::size_t point, double x0) const {
  const Extent rows = extent(point);
  return std::max({rows.min - x0, x0 - rows.max, 0.0});
}

double Tree::widestLeaf(Range range) const {
  double widest = 0;
  if (holdsRows()) return widest;
  for (std::size_t point = range.begin; point < range.end; ++point)
    widest = std::max(widest, leaves_.frames[point].halfWidth);
  return widest;
}

std::size_t Tree::nearest(double x0, std::size_t hint) const {
  const std::size_t above = partitionPointNear(hint, size() - 1, [&](std::size_t i) { return x_[i] < x0; });
  return above > 0 && distance(above - 1, x0) <= distance(above, x0) ? above - 1 : above;
}

void Tree::build(int order) const {
  const std::size_t leafCount = ((size() - 1) >> leafBits_) + 1;
  levelStart_.clear();
  levelStart_.push_back(0);
  for (std::size_t count = leafCount;; count = (count + 1) / 2) {
    levelStart_.push_back(levelStart_.back() + count);
    if (count == 1) break;
  }
  order_ = 0;
  moments_ = {};
  frames_ = Buffer<Frame>(levelStart_.back());
  moments_ = Buffer<Mass>(levelStart_.back() * order, Mass{});
  order_ = order;

  for (std::size_t level = 0; level + 1 < levelStart_.size(); ++level) {
    for (std::size_t index = 0; index < levelStart_[level + 1] - levelStart_[level]; ++index)
      buildNode(static_cast<int>(level), index);
  }
}

Range Tree::pointsOf(int level, std::size_t index) const {
  const int bits = level + leafBits_;
  return {index << bits, std::min((index + 1) << bits, size())};
}

void Tree::buildNode(int level, std::size_t index) const {
  const Range own = pointsOf(level, index);
  const std::size_t node = levelStart_[level] + index;
  const int known = level <= 1 && !holdsRows() ? std::min(order_, leaves_.order) : order_;
  if (level == 0 && !holdsRows()) {
    frames_[node] = leaves_.frames[index];
    std::copy_n(&leaves_.moments[index * leaves_.order], known, momentsOf(node).data());
    return;
  }

  const auto addParts = [&](Frame frame, std::span<Mass> moments) {
    if (level == 0) {
      addMoments(x_.subspan(own.begin, own.size()), &masses_[own.begin], nullptr, frame, moments);
      return;
    }
    const std::size_t left = levelStart_[level - 1] + 2 * index;
    for (std::size_t child = left; child < std::min(left + 2, levelStart_[level]); ++child)
      addShiftedMoments(momentsOf(child).first(known), frames_[child], frame, moments);
  };

  if (holdsRows()) {
    const Extent rows{x_[own.begin], x_[own.end - 1]};
    const Frame whole = Frame::around(rows.min, rows.max);
    std::array<Mass, 2> first{};
    addParts(whole, first);
    const double mean = whole.centre + whole.halfWidth * (first[1].weight() / first[0].weight());
    frames_[node] = Frame::about(std::isnan(mean) ? whole.centre : mean, rows);
  } else {
    frames_[node] = Frame::around(leaves_.frames[own.begin].min(), leaves_.frames[own.end - 1].max());
  }
  addParts(frames_[node], momentsOf(node));
}

void Tree::visit(Range range, const Visitor& visitor) const {
  if (range.size() == 0) return;
  if (holdsRows() && range.size() <= std::size_t{3} << leafBits_) {
    visitor.onPoints(range);
    return;
  }
  if (visitor.order > order_) build(visitor.order);
  const std::size_t firstLeaf = range.begin >> leafBits_;
  const int level = std::bit_width(firstLeaf ^ ((range.end - 1) >> leafBits_));
  visitNode(level, firstLeaf >> level, range, visitor);
}

void Tree::visitNode(int level, std::size_t index, Range range, const Visitor& visitor) const {
  const Range own = pointsOf(level, index);
  const Range shared{std::max(own.begin, range.begin), std::min(own.end, range.end)};
  if (shared.begin >= shared.end) return;

  const std::size_t node = levelStart_[level] + index;
  const bool fits = visitor.mayOverhang || shared.size() == own.size();
  if ((level == 0 && !holdsRows()) || (fits && visitor.isNarrowEnough(frames_[node]))) {
    visitor.onCell(frames_[node], momentsOf(node).first(visitor.order));
  } else if (level == 0) {
    visitor.onPoints(shared);
  } else {
    visitNode(level - 1, 2 * index, range, visitor);
    visitNode(level - 1, 2 * index + 1, range, visitor);
  }
}

}  // namespace kernreg
