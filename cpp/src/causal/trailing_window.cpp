#include "causal/trailing_window.hpp"

#include <cmath>

namespace kernreg {
namespace {

constexpr std::size_t smallestBlock = 64;
// A term is dropped if the lower ones leave less than this share of its sum of squares.
constexpr double minPivotShare = 1e-10;

}  // namespace

void TrailingWindow::buildBlock(std::size_t first, std::size_t size) {
  blocks_.push_back(std::make_unique<Block>(Values(x_).subspan(first, size),
                                            std::span(masses_).subspan(first, size), model_.spec()));
  blocked_ = first + size;
}

void TrailingWindow::add(WeightedPoint point, double widest) {
  x_.push_back(point.x);
  masses_.push_back(point.mass);
  std::size_t size = x_.size() - blocked_;
  if (size < smallestBlock) return;

  const auto isInReach = [&](double x) { return point.x - x < reachOf(widest); };
  while (!blocks_.empty() && blocks_.back()->x.size() <= size && isInReach(blocks_.back()->x.front())) {
    size += blocks_.back()->x.size();
    blocks_.pop_back();
  }
  buildBlock(x_.size() - size, size);

  while (!isInReach(blocks_.front()->x.back())) {
    const auto old = static_cast<std::ptrdiff_t>(blocks_.front()->x.size());
    x_.erase(x_.begin(), x_.begin() + old);
    masses_.erase(masses_.begin(), masses_.begin() + old);
    blocks_.erase(blocks_.begin());
    blocked_ -= old;
  }
}

void TrailingWindow::addLoosePoints(LocalSums& sums, Values x, const Mass* masses) const {
  const Range range = rangeWithin(x, sums.window.centre, reachOf(sums.window.h));
  forEachWeight(model_.kernel, sums.window, 0, x, range, [&](std::size_t first, Values weights) {
    addMoments(x.subspan(first, weights.size()), masses + first, weights.data(), sums.basis, sums.used());
  });
}

double TrailingWindow::fit(Window window, std::optional<WeightedPoint> newest) {
  const double radius = reachOf(window.h);
  const double length = x_.empty() ? window.h : window.centre - x_.front();
  LocalSums sums(window, {window.centre, std::min(window.h, length)}, 2 * model_.degree + 1);
  for (const std::unique_ptr<Block>& block : blocks_) {
    if (window.centre - block->x.back() < radius)
      block->sums.add(sums, block->sums.pointsWithin(window.centre, radius));
  }
  addLoosePoints(sums, Values(x_).subspan(blocked_), masses_.data() + blocked_);
  if (newest) addLoosePoints(sums, {&newest->x, 1}, &newest->mass);

  Coefficients minPivot{};
  for (int k = 0; k <= model_.degree; ++k) minPivot[k] = minPivotShare * std::abs(sums.sums[2 * k].weight());
  return LocalFit(sums, model_.degree, minPivot).estimate();
}

void TrailingWindow::transfer(Archive& archive) {
  std::vector<std::size_t> sizes;
  sizes.reserve(blocks_.size());
  for (const std::unique_ptr<Block>& block : blocks_) sizes.push_back(block->x.size());
  archive(x_, masses_, sizes);
  // Only a window that is being read lacks some.
  for (std::size_t k = blocks_.size(); k < sizes.size(); ++k) buildBlock(blocked_, sizes[k]);
}

}  // namespace kernreg
