#include "bandwidth/points.hpp"

#include <cmath>

#include "numerics/sort.hpp"

namespace kernreg {
namespace {

// Up to this many rows, a pass over them is quick.
constexpr std::size_t quickRows = 5000;
// Above it, the finest level has about this many runs, or one for every `rowsPerFinestRun` rows.
constexpr double finestRuns = 1 << 15;
constexpr double rowsPerFinestRun = 64;
// Not a round number, so that on an even grid no run ends by a rounding error.
constexpr double spacingsPerRun = 4.13;

class Merger {
 public:
  explicit Merger(double width) : width_(width) {}

  void add(Points points) {
    for (const Point& point : points) {
      if (run_.weight > 0 && point.x - first_.x > width_) closeRun();
      if (run_.weight == 0) first_ = point;
      lastX_ = point.x;
      const double d = width_ > 0 ? (point.x - first_.x) / width_ : 0;
      const double e = point.y - first_.y;
      const double squares = point.scatter + point.weight * e * e;
      run_.weight += point.weight;
      run_.count += point.count;
      run_.designWeight += point.designWeight;
      run_.d += point.weight * d;
      run_.dd += point.weight * d * d;
      run_.ddd += point.weight * d * d * d;
      run_.e += point.weight * e;
      run_.de += point.weight * d * e;
      run_.ee += squares;
      run_.pulled += point.rowDesignWeight * point.weight;
      run_.pulledScatter += point.rowDesignWeight * point.scatter;
      run_.pulledE += point.rowDesignWeight * point.weight * e;
      run_.pulledEe += point.rowDesignWeight * point.weight * e * e;
    }
  }

  Buffer<Point> finish() {
    if (run_.weight > 0) closeRun();
    return Buffer<Point>(Points(merged_.data(), size_));
  }

 private:
  // Weighted sums of d and e, which are x and y measured from the run's first point.
  struct Sums {
    double weight, count, designWeight, d, dd, ddd, e, de, ee, pulled, pulledScatter, pulledE, pulledEe;
  };

  void closeRun() {
    const Sums s = std::exchange(run_, {});
    const double d = s.d / s.weight;
    const double e = s.e / s.weight;
    const double variance = s.dd / s.weight - d * d;
    const double squares = s.ee - s.weight * e * e;
    const double pulledSquares = s.pulledScatter + s.pulledEe - 2 * e * s.pulledE + e * e * s.pulled;
    const double rowDesignWeight = squares > 1e-9 * s.ee ? pulledSquares / squares : s.pulled / s.weight;

    const bool hasLine = variance > 1e-9 * s.dd / s.weight;
    const double slope = hasLine ? (s.de / s.weight - d * e) / variance : 0;
    const double scatter = std::max(0.0, squares - s.weight * slope * slope * variance);
    const auto placeOf = [&](double offset) {
      return std::clamp(first_.x + (d + offset) * width_, first_.x, lastX_);
    };
    const auto addNode = [&](double offset, double share) {
      append({placeOf(offset), first_.y + e + slope * offset, share * s.weight, share * s.count,
              share * scatter, share * s.designWeight, rowDesignWeight});
    };

    // The two nodes share the run's mean, variance and skewness.
    const double lean = hasLine ? (s.ddd / s.weight - d * (3 * variance + d * d)) / (2 * variance) : 0;
    const double reach = hasLine ? std::sqrt(variance + lean * lean) : 0;
    if (placeOf(lean - reach) == placeOf(lean + reach)) {
      addNode(0, 1);
      return;
    }
    addNode(lean - reach, variance / (2 * reach * (reach - lean)));
    addNode(lean + reach, variance / (2 * reach * (reach + lean)));
  }

  void append(const Point& point) {
    if (size_ == merged_.size()) {
      Buffer<Point> larger(2 * size_ + 64);
      std::ranges::copy(merged_, larger.begin());
      merged_ = std::move(larger);
    }
    merged_[size_++] = point;
  }

  double width_;
  Point first_{};
  double lastX_ = 0;
  Sums run_{};
  Buffer<Point> merged_;
  std::size_t size_ = 0;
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
  Merger merger(width);
  merger.add(points);
  return merger.finish();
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

Resolutions::Resolutions(const Observations& data, const Tree& tree)
    : data_(data), tree_(tree), spacing_(tree.size() > 1 ? medianSpacing(tree.x()) : tree.length()) {
  measure();
  const auto sites = static_cast<double>(tree.size());
  const double sitesPerRun = std::max(spacingsPerRun, std::min(sites / finestRuns, rowsPerFinestRun) * 1.41);
  const bool mostlyTies = 2 * tree.size() <= data.entries() && sites <= 2 * finestRuns;
  double width = mostlyTies ? 0 : sitesPerRun * spacing_;
  levels_[levelCount_++] = {width, mergeRows(width)};

  while (width < tree.length() && levelCount_ < levels_.size()) {
    width = std::max(2 * width, spacingsPerRun * spacing_);
    const Buffer<Point>& finer = levels_[levelCount_ - 1].points;
    Buffer<Point> coarser = mergePoints(finer, width);
    if (3 * coarser.size() <= 2 * finer.size()) levels_[levelCount_++] = {width, std::move(coarser)};
  }
}

// w (y − y before)(y − y after) has the mean w σ² whatever the neighbours' weights. Tied rows have no
// order, so they count by their mean and their scatter about it.
void Resolutions::measure() {
  Point previous{};
  Point site{};
  double previousStep = 0;
  const auto closeSite = [&] {
    const double step = weight_ > 0 ? site.y - previous.y : 0;
    differences_ += site.scatter - previous.weight / std::max(previous.count, 1.0) * previousStep * step;
    count_ += site.count;
    weight_ += site.weight;
    previous = site;
    previousStep = step;
  };
  visitRows([&](Points points) {
    for (const Point& point : points) {
      if (site.weight == 0 || point.x != site.x) {
        closeSite();
        site = point;
        continue;
      }
      const double share = point.weight / (site.weight + point.weight);
      site.scatter += point.scatter + share * site.weight * square(point.y - site.y);
      site.y += share * (point.y - site.y);
      site.weight += point.weight;
      site.count += point.count;
    }
  });
  closeSite();
}

void Resolutions::visitRows(PointsVisitor visitor) const {
  Buffer<Point> chunk(std::min<std::size_t>(data_.entries(), 2048));
  std::size_t size = 0;
  std::size_t inTree = 0;
  for (std::size_t site = 0; site < data_.sites(); ++site) {
    const std::size_t end = data_.first(site + 1);
    double siteWeight = 0;
    for (std::size_t i = data_.first(site); i < end; ++i) siteWeight += data_.weight(i);
    if (siteWeight == 0) continue;

    double designPerWeight = 1;
    if (tree_.holdsRows()) {
      const bool present = inTree < tree_.size() && tree_.x()[inTree] == data_.x[site];
      designPerWeight = present ? tree_.masses()[inTree++].weight() / siteWeight : 0;
    }
    for (std::size_t i = data_.first(site); i < end; ++i) {
      const double weight = data_.weight(i);
      if (weight == 0) continue;
      const double count = data_.counts.empty() ? 1 : data_.counts[i];
      const double scatter = data_.scatter.empty() ? 0 : data_.scatter[i];
      const double designWeight = weight * designPerWeight;
      chunk[size++] = {
          data_.x[site], data_.y[i], weight, count, scatter, designWeight, designWeight / data_.count(i)};
      if (size == chunk.size()) visitor({chunk.data(), std::exchange(size, 0)});
    }
  }
  if (size > 0) visitor({chunk.data(), size});
}

Buffer<Point> Resolutions::mergeRows(double width) const {
  Merger merger(width);
  visitRows([&](Points points) { merger.add(points); });
  return merger.finish();
}

const Resolutions::Level* Resolutions::levelFor(double width, double tolerated) const {
  if (data_.entries() <= quickRows) {
    if (width == 0) return nullptr;
    tolerated = width;
  }
  std::size_t level = 0;
  while (level + 1 < levelCount_ && levels_[level + 1].width <= width) ++level;
  return levels_[level].width <= std::max(width, tolerated) ? &levels_[level] : nullptr;
}

double Resolutions::widthFor(std::size_t points) const {
  if (data_.entries() <= points) return 0;
  std::size_t level = 0;
  while (level + 1 < levelCount_ && levels_[level].points.size() > points) ++level;
  return levels_[level].width;
}

void Resolutions::visit(double width, double tolerated, PointsVisitor visitor) const {
  if (const Level* level = levelFor(width, tolerated)) {
    visitor(level->points);
  } else {
    visitRows(visitor);
  }
}

Buffer<Point> Resolutions::distinct(double width, double tolerated) const {
  const Level* level = levelFor(width, tolerated);
  return level != nullptr ? level->points.copy() : mergeRows(0);
}

}  // namespace kernreg
