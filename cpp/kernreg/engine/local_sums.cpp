#include "kernreg/engine/local_sums.hpp"

#include <cmath>

#include "kernreg/support/search.hpp"

namespace kernreg {
namespace {

// Enough for cells two thirds of a bandwidth wide.
constexpr int gaussianOrder = 16;

void addPoints(const Kernel& kernel, const Tree& tree, Range range, LocalSums& sums) {
  constexpr std::size_t chunk = 256;
  std::array<Pair, chunk / 2> pairs;
  const auto* weights = reinterpret_cast<const double*>(pairs.data());
  for (std::size_t begin = range.begin; begin < range.end; begin += chunk) {
    const Values x = tree.x().subspan(begin, std::min(chunk, range.end - begin));
    const Pair* masses = &tree.masses()[begin];
    weighPoints(kernel, sums.window, sums.nearestSquared, x, pairs.data());
    addMoments(x, masses, weights, sums.basis, sums.used());

    // A caller's function has no known peak or edge.
    const bool ownWeights = kernel.base == Kernel::Base::function;
    double weight = 0;
    for (std::size_t i = 0; i < x.size(); ++i)
      weight += masses[i][0] * (ownWeights ? std::abs(weights[i]) : 1);
    sums.exposure += weight * kernel.factor[0];
  }
}

void addCell(const Kernel& kernel, Frame cell, std::span<const Pair> moments, LocalSums& sums) {
  std::array<Pair, mostMoments> room;
  const auto weighted = std::span(room).first(std::min<std::size_t>(sums.powers, moments.size()));
  weighCell(kernel, sums.window, sums.nearestSquared, cell, moments, weighted);
  addShiftedMoments(weighted, cell, sums.basis, sums.used());
  sums.exposure += moments[0][0] * kernel.factor[0];
}

}  // namespace

void weighPoints(const Kernel& kernel, Window window, double nearestSquared, Values x, Pair* weights) {
  // A caller's function may have a jump, and must see the u that the caller would compute.
  const bool divide = kernel.base == Kernel::Base::function;
  const double perH = 1 / window.h;
  const auto scaled = [&](Pair at) {
    return divide ? (at - window.centre) / window.h : (at - window.centre) * perH;
  };
  for (std::size_t i = 0; i + 1 < x.size(); i += 2) weights[i / 2] = scaled(loadPair(&x[i]));
  if (x.size() % 2 == 1) weights[x.size() / 2] = scaled(both(x.back()));
  kernel.weigh({weights, (x.size() + 1) / 2}, nearestSquared);
}

void weighCell(const Kernel& kernel, Window window, double nearestSquared, Frame cell,
               std::span<const Pair> moments, std::span<Pair> weighted) {
  const double perH = 1 / window.h;
  std::array<double, mostMoments> taylor;
  const std::size_t terms = kernel.expand((cell.centre - window.centre) * perH, cell.halfWidth * perH,
                                          std::span(taylor).first(moments.size()), nearestSquared);
  for (std::size_t j = 0; j < weighted.size(); ++j) {
    const std::size_t count = std::min(terms, moments.size() - j);
    Pair even{};
    Pair odd{};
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
double Summation::widestCell(int order) const {
  const int power = highestPower + 2 * (kernel.factorTerms - 1);
  const double firstLeftOut = std::sqrt(factorial(order + power)) / factorial(order);
  return std::exp(std::log(tolerance / firstLeftOut) / order) / std::sqrt(kernel.outerPower);
}

double Summation::reach(double weightRatio) const {
  if (kernel.isCompact()) return kernel.edge;
  if (kernel.base == Kernel::Base::function) return infinity;
  constexpr double logOfReach = 2.2;
  const int power = highestPower + 2 * (kernel.factorTerms - 1);
  const double exponent = std::log(weightRatio / tolerance) + power * logOfReach;
  return std::sqrt(2 * std::min(exponent, 745.0) / kernel.outerPower);
}

Summer::Summer(const Tree& tree, const Summation& summation)
    : tree_(tree), summation_(summation), reach_(summation.reach(tree.weightRatio())) {
  const bool compact = kernel().isCompact();
  summation_.direct = summation.direct || kernel().base == Kernel::Base::function;
  order_ = compact ? std::min(kernel().termsOnCell(1) + summation.highestPower, mostMoments) : gaussianOrder;
  widestCell_ = compact ? infinity : summation.widestCell(order_);
  longestUnit_ = tree.length() > 0 ? tree.length() : infinity;
}

Range Summer::pointsWithin(double centre, double radius, Range hint) const {
  const Values x = tree_.x();
  return {partitionPointNear(hint.begin, x.size(), [&](std::size_t i) { return centre - x[i] >= radius; }),
          partitionPointNear(hint.end, x.size(), [&](std::size_t i) { return x[i] - centre < radius; })};
}

void Summer::visit(Window window, Range range, const Tree::Visitor& visitor) const {
  if (summation_.direct && tree_.holdsRows()) {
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

void Summer::add(LocalSums& sums, Range range, FunctionRef<bool(Frame)> isNarrowEnough) const {
  const double widest = widestCell_ * sums.window.h;
  visit(sums.window, range,
        {.order = order_,
         .mayOverhang = !kernel().isCompact(),
         .isNarrowEnough = [&](Frame cell) { return cell.halfWidth <= widest && isNarrowEnough(cell); },
         .onCell = [&](Frame cell, std::span<const Pair> moments) { addCell(kernel(), cell, moments, sums); },
         .onPoints = [&](Range points) { addPoints(kernel(), tree_, points, sums); }});
}

void Summer::add(LocalSums& sums, Range range) const {
  add(sums, range, [](Frame) { return true; });
}

LocalSums Summer::sumsAt(Window window, Frame basis, double nearestSquared) const {
  LocalSums sums(window, basis, summation_.highestPower + 1);
  sums.nearestSquared = nearestSquared;
  if (nearestSquared == 0) {
    add(sums, pointsIn(window));
    return sums;
  }
  // Far from its peak a Gaussian is steep, and only narrower cells keep its relative accuracy.
  const double radius = window.h * std::sqrt(nearestSquared + square(reach_)) * (1 + 1e-15);
  add(sums, pointsWithin(window.centre, radius),
      [&](Frame cell) { return cell.halfWidth * std::sqrt(nearestSquared) <= widestCell_ * window.h; });
  return sums;
}

}  // namespace kernreg
