#include "multivariate/neighbours/neighbourhood.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace kernreg::multivariate {
namespace {

// All the rows left out weigh less than e⁻³⁰ ≈ 10⁻¹³ of the nearest one.
constexpr double negligibleExponent = 30;
// The tail reaches this much farther, in squared distance. Those beyond have no weight on any path, so that a
// fit that depends on its lightest rows does not depend on where the tree was cut.
constexpr double tailReach = 60;
constexpr std::uint32_t longestRange = 256;

double gaussianReach(Values weights) {
  double total = 0;
  double minWeight = infinity;
  for (const double weight : weights) {
    total += weight;
    if (weight > 0) minWeight = std::min(minWeight, weight);
  }
  return 2 * (negligibleExponent + std::log(total) - std::log(minWeight));
}

Double2 squareRoot(Double2 lanes) {
  return Double2{std::sqrt(lanes[0]), std::sqrt(lanes[1])};
}

// −K′(u)/K(u) of a compact kernel, or 0 outside it.
double compactDecay(const Kernel& kernel, double u) {
  const double away = std::abs(u);
  if (away >= 1 || away == 0) return 0;
  constexpr double quarterTurn = std::numbers::pi / 2;
  if (kernel.base == Kernel::Base::cosine) return quarterTurn * std::tan(quarterTurn * u);
  const double inner = integerPower(away, kernel.innerPower);
  return kernel.outerPower * kernel.innerPower * inner / (u * (1 - inner));
}

}  // namespace

Neighbourhood::Neighbourhood(const Sample& sample, const RowTree& tree)
    : sample_(sample),
      tree_(tree),
      gaussianReach_(sample.reach ? *sample.reach : gaussianReach(tree.weights)),
      tracksSources_(sample.reach || !sample.noise.empty() || !sample.data.clusters.empty()),
      query_(sample),
      offsets_(0, sample.columns()) {
  reserve(1);
}

// Room follows the largest window so far, and not the sample.
void Neighbourhood::reserve(std::size_t rows) {
  if (rows <= y_.size()) return;
  rows = std::min(2 * rows, tree_.size() + 1);
  Table offsets(rows, sample_.columns());
  for (int j = 0; j < offsets.columns(); ++j)
    std::copy_n(offsets_.column(j).data(), size_, offsets.column(j).data());
  offsets_ = std::move(offsets);
  for (Column* column : {&squared_, &y_, &weights_, &ownWeights_}) column->resize(rows);
  if (tracksSources_) sources_.resize(rows);
  if (sample_.reach) kept_ = Indices(rows);
}

void Neighbourhood::gather(const Window& window, Values at, double widening, bool withTail) {
  window_ = &window;
  query_.place(window, at, widening);
  widening_ = widening;
  size_ = 0;
  nearest_ = infinity;

  const bool gaussian = window.isGaussian();
  const double reach = gaussianReach_ + (withTail ? tailReach : 0);
  double limit = gaussian ? maxInverseBandwidth / 1e10 : 1;
  const auto distance = [&](const Extent* box) {
    return query_.offsetToBox(box) + (gaussian ? query_.mismatchToBox(box) : 0);
  };
  // Leaves that adjoin are taken as one range, but the first at once, since it sets the limit.
  RowTree::Node range;
  const auto flush = [&] {
    if (range.begin < range.end) append(std::exchange(range, {}));
    if (gaussian) limit = std::min(limit, nearest_ + reach);
  };
  tree_.search(distance, limit, [&](const RowTree::Node& leaf) {
    if (leaf.begin != range.end && leaf.end != range.begin) flush();
    range = range.begin == range.end
                ? leaf
                : RowTree::Node{std::min(range.begin, leaf.begin), std::max(range.end, leaf.end)};
    if (size_ == 0 || range.end - range.begin > longestRange) flush();
  });
  flush();
  if (gaussian && !(nearest_ <= limit)) size_ = 0;
  rowsVisited_ += static_cast<double>(size_);
  if (gaussian && sample_.reach) dropBeyond(limit);
  leftOutTailRows_ = gaussian && size_ < tree_.size();

  padToEven();
  if (gaussian) {
    weighGaussian();
  } else {
    weighCompact();
  }
}

// Leaves each row's squared distance in `squared_`, and the part that levels add to it in `weights_`.
// A range of odd size writes one row too many, which the next range or the padding overwrites.
void Neighbourhood::append(const RowTree::Node& range) {
  const std::size_t count = range.end - range.begin;
  reserve(size_ + count + 1);
  const bool isBox = window_->isBox();
  double* squared = &squared_[size_];
  double* mismatch = &weights_[size_];
  double* own = &ownWeights_[size_];

  const double* ownFrom = &tree_.weights[range.begin];
  const double* yFrom = &tree_.y[range.begin];
  double* ys = &y_[size_];
  for (std::size_t i = 0; i < count; i += 2) {
    store2(own + i, load2(ownFrom + i));
    store2(ys + i, load2(yFrom + i));
    store2(squared + i, Double2{});
    store2(mismatch + i, Double2{});
  }

  for (int j = 0; j < sample_.columns(); ++j) {
    const ColumnDistance column = query_.column(j);
    const double* x = &tree_.x.column(j)[range.begin];
    double* offsets = &offsets_(size_, j);
    if (j < sample_.continuous) {
      for (std::size_t i = 0; i < count; i += 2) {
        const Double2 u = column.offset(load2(x + i));
        store2(offsets + i, u);
        store2(squared + i, extendDistance(load2(squared + i), u, isBox));
      }
    } else {
      for (std::size_t i = 0; i < count; i += 2) {
        const Double2 apart = column.mismatch(load2(x + i));
        store2(offsets + i, apart);
        store2(mismatch + i, load2(mismatch + i) + apart);
      }
    }
  }

  const Double2 never = splat(infinity);
  Double2 nearest = splat(nearest_);
  for (std::size_t i = 0; i < count; i += 2) {
    nearest = laneMin(nearest, load2(own + i) > 0 ? load2(squared + i) + load2(mismatch + i) : never);
  }
  nearest_ = std::min(nearest[0], nearest[1]);
  if (tracksSources_) std::copy_n(&tree_.sources[range.begin], count, &sources_[size_]);
  size_ += count;
}

// Within so short a reach, the fit would otherwise depend on where the tree was cut.
void Neighbourhood::dropBeyond(double limit) {
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < size_; ++i) {
    kept_[count] = i;
    count += squared_[i] + weights_[i] <= limit;
  }
  const auto keep = [rows = RowIndices(kept_).first(count)](auto* values) {
    auto* next = values;
    for (const std::uint32_t row : rows) *next++ = values[row];
  };
  for (int j = 0; j < sample_.columns(); ++j) keep(offsets_.column(j).data());
  for (Column* column : {&squared_, &y_, &weights_, &ownWeights_}) keep(column->data());
  keep(sources_.data());
  size_ = count;
}

void Neighbourhood::padToEven() {
  if (size_ % 2 == 0) return;
  for (int j = 0; j < sample_.columns(); ++j) offsets_(size_, j) = 0;
  squared_[size_] = y_[size_] = weights_[size_] = ownWeights_[size_] = 0;
  if (tracksSources_) sources_[size_] = 0;
  ++size_;
}

void Neighbourhood::weighGaussian() {
  const double* squared = squared_.data();
  const double* own = ownWeights_.data();
  double* weights = weights_.data();
  const double nearest = nearest_;
  const Double2 reach = splat(gaussianReach_ + tailReach);
  for (std::size_t i = 0, size = size_; i < size; i += 2) {
    // Only a row of weight 0 can be nearer than the nearest.
    const Double2 beyond = laneMax(load2(squared + i) + load2(weights + i) - nearest, Double2{});
    store2(weights + i, beyond < reach ? load2(own + i) * exponential(-0.5 * beyond) : Double2{});
  }
}

void Neighbourhood::weighCompact() {
  const Kernel& kernel = *window_->kernel;
  const double perPeak = 1 / kernel(0);
  const bool hasLevels = sample_.continuous < sample_.columns();
  for (std::size_t i = 0; i < size_; i += 2) {
    Double2 weight = load2(&ownWeights_[i]);
    if (hasLevels) weight *= exponential(-0.5 * load2(&weights_[i]));
    store2(&weights_[i], load2(&squared_[i]) < 1 ? weight : Double2{});
  }

  std::array<Double2, 128> block;
  const int factors = window_->spherical ? 1 : sample_.continuous;
  for (std::size_t first = 0; first < size_; first += 2 * block.size()) {
    const std::span u = std::span(block).first(std::min(block.size(), (size_ - first) / 2));
    for (int j = 0; j < factors; ++j) {
      for (std::size_t k = 0; k < u.size(); ++k) {
        const std::size_t i = first + 2 * k;
        const Double2 away = window_->spherical ? squareRoot(load2(&squared_[i])) : load2(offsets(j) + i);
        u[k] = laneMin(laneAbs(away), splat(1));
      }
      kernel.weigh(u);
      for (std::size_t k = 0; k < u.size(); ++k) {
        double* weight = &weights_[first + 2 * k];
        store2(weight, load2(weight) * (u[k] * perPeak));
      }
    }
  }
}

double Neighbourhood::magnification() const {
  return window_->isGaussian() ? std::exp(nearest_ / 2) : 1;
}

const double* Neighbourhood::decay(int j, std::size_t first, std::span<double> room) const {
  const double* u = offsets(j) + first;
  if (window_->isGaussian()) return u;
  for (std::size_t i = 0; i < room.size(); ++i) {
    const double away = window_->spherical ? std::sqrt(squared_[first + i]) : u[i];
    room[i] = away == 0 ? 0 : compactDecay(*window_->kernel, away) * (u[i] / away);
  }
  return room.data();
}

}  // namespace kernreg::multivariate
