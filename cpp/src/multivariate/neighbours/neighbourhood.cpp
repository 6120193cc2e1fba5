#include "multivariate/neighbours/neighbourhood.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace kernreg::multivariate {
namespace {

// All the rows left out weigh less than e⁻³⁰ ≈ 10⁻¹³ of the nearest one.
constexpr double negligibleExponent = 30;
// Faint rows reach this much farther, in squared distance. Those beyond have no weight on any path, so that a
// fit that hangs on its faintest rows does not depend on where the tree was cut.
constexpr double faintReach = 60;
constexpr std::uint32_t longestRun = 256;

double gaussianReach(Values weights) {
  double total = 0;
  double least = infinity;
  for (const double weight : weights) {
    total += weight;
    if (weight > 0) least = std::min(least, weight);
  }
  return 2 * (negligibleExponent + std::log(total) - std::log(least));
}

Double2 squareRoot(Double2 pair) {
  return Double2{std::sqrt(pair[0]), std::sqrt(pair[1])};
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
      gaussianReach_(gaussianReach(tree.weights)),
      probe_(sample),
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
}

void Neighbourhood::gather(const Window& window, Values at, double widening, bool thorough) {
  window_ = &window;
  probe_.place(window, at, widening);
  size_ = 0;
  nearest_ = infinity;

  const bool gaussian = window.isGaussian();
  const double reach = gaussianReach_ + (thorough ? faintReach : 0);
  double limit = gaussian ? impassable / 1e10 : 1;
  const auto distance = [&](const Extent* box) {
    return probe_.offsetToBox(box) + (gaussian ? probe_.mismatchToBox(box) : 0);
  };
  // Leaves that adjoin are taken as one run, but the first at once, since it sets the limit.
  RowTree::Node run;
  const auto flush = [&] {
    if (run.begin < run.end) append(std::exchange(run, {}));
    if (gaussian) limit = std::min(limit, nearest_ + reach);
  };
  tree_.search(distance, limit, [&](const RowTree::Node& leaf) {
    if (leaf.begin != run.end && leaf.end != run.begin) flush();
    run = run.begin == run.end ? leaf
                               : RowTree::Node{std::min(run.begin, leaf.begin), std::max(run.end, leaf.end)};
    if (size_ == 0 || run.end - run.begin > longestRun) flush();
  });
  flush();
  if (gaussian && !(nearest_ <= limit)) size_ = 0;
  leftOutFaintRows_ = gaussian && size_ < tree_.size();

  padToEven();
  if (gaussian) {
    weighGaussian();
  } else {
    weighCompact();
  }
}

// Leaves each row's squared distance in `squared_`, and the part that levels add to it in `weights_`.
// A run of odd size writes one row too many, which the next run or the padding overwrites.
void Neighbourhood::append(const RowTree::Node& run) {
  const std::size_t count = run.end - run.begin;
  reserve(size_ + count + 1);
  const bool isBox = window_->isBox();
  double* squared = &squared_[size_];
  double* mismatch = &weights_[size_];
  double* own = &ownWeights_[size_];

  const double* ownFrom = &tree_.weights[run.begin];
  const double* yFrom = &tree_.y[run.begin];
  double* ys = &y_[size_];
  for (std::size_t i = 0; i < count; i += 2) {
    store2(own + i, load2(ownFrom + i));
    store2(ys + i, load2(yFrom + i));
    store2(squared + i, Double2{});
    store2(mismatch + i, Double2{});
  }

  for (int j = 0; j < sample_.columns(); ++j) {
    const ColumnProbe column = probe_.column(j);
    const double* x = &tree_.x.column(j)[run.begin];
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
  size_ += count;
}

void Neighbourhood::padToEven() {
  if (size_ % 2 == 0) return;
  for (int j = 0; j < sample_.columns(); ++j) offsets_(size_, j) = 0;
  squared_[size_] = y_[size_] = weights_[size_] = ownWeights_[size_] = 0;
  ++size_;
}

void Neighbourhood::weighGaussian() {
  const double* squared = squared_.data();
  const double* own = ownWeights_.data();
  double* weights = weights_.data();
  const double nearest = nearest_;
  const Double2 reach = splat(gaussianReach_ + faintReach);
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
