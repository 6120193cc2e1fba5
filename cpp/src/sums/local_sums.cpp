#include "sums/local_sums.hpp"

#include <cmath>

#include "numerics/search.hpp"

namespace kernreg {
namespace {

// Enough for cells two thirds of a bandwidth wide.
constexpr int gaussianOrder = 16;

void addPoints(const Kernel& kernel, const Tree& tree, Range range, LocalSums& sums) {
  forEachWeight(
      kernel, sums.window, sums.nearestSquared, tree.x(), range, [&](std::size_t first, Values weights) {
        const Mass* masses = &tree.masses()[first];
        addMoments(tree.x().subspan(first, weights.size()), masses, weights.data(), sums.basis, sums.used());

        // A caller's function has no known peak or edge.
        const bool ownWeights = kernel.base == Kernel::Base::function;
        double weight = 0;
        for (std::size_t i = 0; i < weights.size(); ++i)
          weight += masses[i].weight() * (ownWeights ? std::abs(weights[i]) : 1);
        sums.absoluteWeight += weight * kernel.factor[0];
      });
}

void addCell(const Kernel& kernel, Frame cell, std::span<const Mass> moments, LocalSums& sums) {
  std::array<Mass, maxMoments> room;
  const auto weighted = std::span(room).first(std::min<std::size_t>(sums.powers, moments.size()));
  weighCell(kernel, sums.window, sums.nearestSquared, cell, moments, weighted);
  addShiftedMoments(weighted, cell, sums.basis, sums.used());
  sums.absoluteWeight += moments[0].weight() * kernel.factor[0];
}

}  // namespace

[[gnu::always_inline]] void forEachWeight(const Kernel& kernel, Window window, double nearestSquared,
                                          Values x, Range range,
                                          FunctionRef<void(std::size_t, Values)> visit) {
  // A caller's function may have a jump, and must see the u that the caller would compute.
  const bool divide = kernel.base == Kernel::Base::function;
  const double perH = 1 / window.h;
  const auto scaled = [&](Double2 at) {
    return divide ? (at - window.centre) / window.h : (at - window.centre) * perH;
  };

  constexpr std::size_t chunk = 256;
  std::array<Double2, chunk / 2> pairs;
  for (std::size_t first = range.begin; first < range.end; first += chunk) {
    const Values part = x.subspan(first, std::min(chunk, range.end - first));
    for (std::size_t i = 0; i + 1 < part.size(); i += 2) pairs[i / 2] = scaled(load2(&part[i]));
    if (part.size() % 2 == 1) pairs[part.size() / 2] = scaled(splat(part.back()));
    kernel.weigh({pairs.data(), (part.size() + 1) / 2}, nearestSquared);
    visit(first, {reinterpret_cast<const double*>(pairs.data()), part.size()});
  }
}

void weighCell(const Kernel& kernel, Window window, double nearestSquared, Frame cell,
               std::span<const Mass> moments, std::span<Mass> weighted) {
  const double perH = 1 / window.h;
  std::array<double, maxMoments> taylor;
  const std::size_t terms = kernel.expand((cell.centre - window.centre) * perH, cell.halfWidth * perH,
                                          std::span(taylor).first(moments.size()), nearestSquared);
  for (std::size_t j = 0; j < weighted.size(); ++j) {
    const std::size_t count = std::min(terms, moments.size() - j);
    Mass even{};
    Mass odd{};
    std::size_t k = 0;
    for (; k + 1 < count; k += 2) {
      even += taylor[k] * moments[j + k];
      odd += taylor[k + 1] * moments[j + k + 1];
    }
    if (k < count) even += taylor[k] * moments[j + k];
    weighted[j] = even + odd;
  }
}

// By Cramér's bound on Hermite functions, the first term left out of uʲK(u) is below sᴾ √(P + j)! / P!.
double SumSpec::widestCell(int order, double length) const {
  const int power = highestPower + 2 * (kernel.factorTerms - 1);
  const double firstLeftOut = std::sqrt(factorial(order + power)) / factorial(order);
  const double logOfAllowed =
      std::log(tolerance / firstLeftOut) + highestPower * std::log(std::clamp(length, 1e-300, 1.0));
  return exponential(logOfAllowed / order) / std::sqrt(kernel.outerPower);
}

double SumSpec::reach(double weightRatio) const {
  if (kernel.isCompact()) return kernel.edge;
  if (kernel.base == Kernel::Base::function) return infinity;
  constexpr double logOfReach = 2.2;
  const int power = highestPower + 2 * (kernel.factorTerms - 1);
  const double exponent = std::log(weightRatio / tolerance) + power * logOfReach;
  return std::sqrt(2 * std::min(exponent, 745.0) / kernel.outerPower);
}

KernelSums::KernelSums(const Tree& tree, const SumSpec& spec)
    : tree_(tree), spec_(spec), reach_(spec.reach(tree.weightRatio())) {
  const bool compact = kernel().isCompact();
  spec_.direct = spec.direct || kernel().base == Kernel::Base::function;
  order_ = compact ? std::min(kernel().termsOnCell(1) + spec.highestPower, maxMoments) : gaussianOrder;
  widestCell_ = compact ? 1 : spec.widestCell(order_);
  longestUnit_ = tree.length() > 0 ? tree.length() : infinity;
}

Range KernelSums::pointsWithin(double centre, double radius, Range hint) const {
  return rangeWithin(tree_.x(), centre, radius, hint);
}

bool KernelSums::keepsRelativeAccuracy(Window window, Frame cell) const {
  const double s = cell.halfWidth / window.h;
  return s <= widestCell_ &&
         (kernel().isCompact() || 2 * s * std::abs(cell.centre - window.centre) <= window.h);
}

void KernelSums::visit(Window window, Range range, const Tree::Visitor& visitor) const {
  if (spec_.direct && tree_.holdsRows()) {
    visitor.onPoints(range);
    return;
  }
  constexpr std::size_t fewPoints = 48;
  if (kernel().hasCorner() && !(tree_.holdsRows() && range.size() <= fewPoints)) {
    const auto isLeft = [&](std::size_t i) { return tree_.x()[i] < window.centre; };
    const std::size_t corner = partitionPoint(range.begin, range.end, isLeft);
    tree_.visit({range.begin, corner}, visitor);
    range.begin = corner;
  }
  tree_.visit(range, visitor);
}

void KernelSums::add(LocalSums& sums, Range range, FunctionRef<bool(Frame)> isNarrowEnough) const {
  const double h = sums.window.h;
  const bool widerThanData = h > longestUnit_ && !kernel().isCompact();
  const double widest = h * (widerThanData ? spec_.widestCell(order_, longestUnit_ / h) : widestCell_);
  visit(sums.window, range,
        {.order = order_,
         .mayOverhang = !kernel().isCompact(),
         .isNarrowEnough = [&](Frame cell) { return cell.halfWidth <= widest && isNarrowEnough(cell); },
         .onCell = [&](Frame cell, std::span<const Mass> moments) { addCell(kernel(), cell, moments, sums); },
         .onPoints = [&](Range points) { addPoints(kernel(), tree_, points, sums); }});
}

void KernelSums::add(LocalSums& sums, Range range) const {
  add(sums, range, [](Frame) { return true; });
}

LocalSums KernelSums::sumsAt(Window window, Frame basis, double nearestSquared) const {
  LocalSums sums(window, basis, spec_.highestPower + 1);
  sums.nearestSquared = nearestSquared;
  if (nearestSquared == 0) {
    add(sums, pointsIn(window));
    return sums;
  }
  const double radius = window.h * std::sqrt(nearestSquared + square(reach_)) * (1 + 1e-15);
  add(sums, pointsWithin(window.centre, radius),
      [&](Frame cell) { return nearestSquared < 4 || keepsRelativeAccuracy(window, cell); });
  return sums;
}

}  // namespace kernreg
