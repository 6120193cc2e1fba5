#include "bandwidth/points.hpp"

#include <cmath>
#include <vector>

#include "data/pooling.hpp"
#include "numerics/sort.hpp"

namespace kernreg {
namespace {

// Up to this many rows, a pass over them is quick.
constexpr std::size_t quickRows = 5000;
// Above it, the finest level has about this many bins, or one for every `rowsPerFinestBin` rows.
constexpr double finestBins = 1 << 15;
constexpr double rowsPerFinestBin = 64;
// Not a round number, so that on an even grid no bin ends by a rounding error.
constexpr double spacingsPerBin = 4.13;

class Binner {
 public:
  explicit Binner(double width) : width_(width) {}

  void add(Points points) {
    for (const Point& point : points) {
      if (bin_.weight > 0 && point.x - first_.x > width_) closeBin();
      if (bin_.weight == 0) first_ = point;
      lastX_ = point.x;
      const double d = width_ > 0 ? (point.x - first_.x) / width_ : 0;
      const double e = point.y - first_.y;
      const double squares = point.scatter + point.weight * e * e;
      bin_.weight += point.weight;
      bin_.count += point.count;
      bin_.designWeight += point.designWeight;
      bin_.d += point.weight * d;
      bin_.dd += point.weight * d * d;
      bin_.ddd += point.weight * d * d * d;
      bin_.e += point.weight * e;
      bin_.de += point.weight * d * e;
      bin_.ee += squares;
      bin_.design += point.rowDesignWeight * point.weight;
      bin_.designScatter += point.rowDesignWeight * point.scatter;
      bin_.designE += point.rowDesignWeight * point.weight * e;
      bin_.designEe += point.rowDesignWeight * point.weight * e * e;
    }
  }

  Buffer<Point> finish() {
    if (bin_.weight > 0) closeBin();
    return Buffer<Point>(Points(merged_));
  }

 private:
  // Weighted sums of d and e, which are x and y measured from the bin's first point.
  struct Sums {
    double weight, count, designWeight, d, dd, ddd, e, de, ee, design, designScatter, designE, designEe;
  };

  void closeBin() {
    const Sums s = std::exchange(bin_, {});
    const double d = s.d / s.weight;
    const double e = s.e / s.weight;
    const double variance = s.dd / s.weight - d * d;
    const double squares = s.ee - s.weight * e * e;
    const double designSquares = s.designScatter + s.designEe - 2 * e * s.designE + e * e * s.design;
    const double rowDesignWeight = squares > 1e-9 * s.ee ? designSquares / squares : s.design / s.weight;

    const bool hasLine = variance > 1e-9 * s.dd / s.weight;
    const double slope = hasLine ? (s.de / s.weight - d * e) / variance : 0;
    const double scatter = std::max(0.0, squares - s.weight * slope * slope * variance);
    const auto placeOf = [&](double offset) {
      return std::clamp(first_.x + (d + offset) * width_, first_.x, lastX_);
    };
    const auto addNode = [&](QuadratureNode node) {
      const auto [offset, share] = node;
      merged_.push_back({placeOf(offset), first_.y + e + slope * offset, share * s.weight, share * s.count,
                         share * scatter, share * s.designWeight, rowDesignWeight});
    };
    if (!hasLine) return addNode({0, 1});
    const auto [left, right] = twoPointRule(d, s.dd / s.weight, s.ddd / s.weight);
    if (placeOf(left.offset) == placeOf(right.offset)) return addNode({0, 1});
    addNode(left);
    addNode(right);
  }

  double width_;
  Point first_{};
  double lastX_ = 0;
  Sums bin_{};
  std::vector<Point> merged_;
};

double medianSpacing(Values x) {
  Column gaps(std::min<std::size_t>(x.size() - 1, 1001));
  const double stride = static_cast<double>(x.size() - 1) / static_cast<double>(gaps.size());
  for (std::size_t k = 0; k < gaps.size(); ++k) {
    const auto i = static_cast<std::size_t>(stride * static_cast<double>(k));
    gaps[k] = x[i + 1] - x[i];
  }
  return median(gaps);
}

}  // namespace

Buffer<Point> mergePoints(Points points, double width) {
  Binner binner(width);
  binner.add(points);
  return binner.finish();
}

Column xOf(Points points) {
  Column x(points.size());
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = points[i].x;
  return x;
}

Tree treeOf(Points points, Values x) {
  Buffer<Mass> masses(points.size());
  for (std::size_t i = 0; i < x.size(); ++i) masses[i] = Mass::ofRow(points[i].weight, points[i].y);
  return {x, std::move(masses)};
}

BinnedRows::BinnedRows(const Observations& data, const Tree& tree)
    : data_(data), tree_(tree), spacing_(tree.size() > 1 ? medianSpacing(tree.x()) : tree.length()) {
  measure();
  const auto distinctCount = static_cast<double>(tree.ownPoints().size());
  const double pointsPerBin =
      std::max(spacingsPerBin, std::min(distinctCount / finestBins, rowsPerFinestBin) * 1.41);
  const bool mostlyTies = 2 * tree.ownPoints().size() <= data.rows() && distinctCount <= 2 * finestBins;
  double width = mostlyTies ? 0 : pointsPerBin * spacing_;
  levels_[levelCount_++] = {width, mergeRows(width)};

  while (width < tree.length() && levelCount_ < levels_.size()) {
    width = std::max(2 * width, spacingsPerBin * spacing_);
    const Buffer<Point>& finer = levels_[levelCount_ - 1].points;
    Buffer<Point> coarser = mergePoints(finer, width);
    if (3 * coarser.size() <= 2 * finer.size()) levels_[levelCount_++] = {width, std::move(coarser)};
  }
}

// w (y − y before)(y − y after) has the mean w σ² whatever the neighbours' weights. Tied rows have no
// order, so they count by their mean and their scatter about it.
void BinnedRows::measure() {
  Point previous{};
  Point tied{};
  double previousStep = 0;
  const auto closePoint = [&] {
    const double step = weight_ > 0 ? tied.y - previous.y : 0;
    differences_ += tied.scatter - previous.weight / std::max(previous.count, 1.0) * previousStep * step;
    count_ += tied.count;
    weight_ += tied.weight;
    previous = tied;
    previousStep = step;
  };
  visitRows([&](Points points) {
    for (const Point& point : points) {
      if (tied.weight == 0 || point.x != tied.x) {
        closePoint();
        tied = point;
        continue;
      }
      const double share = point.weight / (tied.weight + point.weight);
      tied.scatter += point.scatter + share * tied.weight * square(point.y - tied.y);
      tied.y += share * (point.y - tied.y);
      tied.weight += point.weight;
      tied.count += point.count;
    }
  });
  closePoint();
}

void BinnedRows::visitRows(PointsVisitor visitor) const {
  Buffer<Point> chunk(std::min<std::size_t>(data_.rows(), 2048));
  std::size_t size = 0;
  std::size_t inTree = tree_.ownPoints().begin;
  for (std::size_t point = 0; point < data_.points(); ++point) {
    const std::size_t end = data_.first(point + 1);
    double pointWeight = 0;
    for (std::size_t i = data_.first(point); i < end; ++i) pointWeight += data_.weight(i);
    if (pointWeight == 0) continue;

    double designPerWeight = 1;
    if (tree_.holdsRows()) {
      const bool present = inTree < tree_.size() && tree_.x()[inTree] == data_.x[point];
      designPerWeight = present ? tree_.masses()[inTree++].weight() / pointWeight : 0;
    }
    for (std::size_t i = data_.first(point); i < end; ++i) {
      const double weight = data_.weight(i);
      if (weight == 0) continue;
      const double count = data_.counts.empty() ? 1 : data_.counts[i];
      const double scatter = data_.scatter.empty() ? 0 : data_.scatter[i];
      const double designWeight = weight * designPerWeight;
      chunk[size++] = {
          data_.x[point], data_.y[i], weight, count, scatter, designWeight, designWeight / data_.count(i)};
      if (size == chunk.size()) visitor({chunk.data(), std::exchange(size, 0)});
    }
  }
  if (size > 0) visitor({chunk.data(), size});
}

Buffer<Point> BinnedRows::mergeRows(double width) const {
  Binner binner(width);
  visitRows([&](Points points) { binner.add(points); });
  return binner.finish();
}

const BinnedRows::Level* BinnedRows::levelFor(double width, double tolerated) const {
  if (data_.rows() <= quickRows) {
    if (width == 0) return nullptr;
    tolerated = width;
  }
  std::size_t level = 0;
  while (level + 1 < levelCount_ && levels_[level + 1].width <= width) ++level;
  return levels_[level].width <= std::max(width, tolerated) ? &levels_[level] : nullptr;
}

double BinnedRows::widthFor(std::size_t points) const {
  if (data_.rows() <= points) return 0;
  std::size_t level = 0;
  while (level + 1 < levelCount_ && levels_[level].points.size() > points) ++level;
  return levels_[level].width;
}

void BinnedRows::visit(double width, double tolerated, PointsVisitor visitor) const {
  if (const Level* level = levelFor(width, tolerated)) {
    visitor(level->points);
  } else {
    visitRows(visitor);
  }
}

Buffer<Point> BinnedRows::distinct(double width, double tolerated) const {
  const Level* level = levelFor(width, tolerated);
  return level != nullptr ? level->points.copy() : mergeRows(0);
}

}  // namespace kernreg
