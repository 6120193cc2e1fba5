#include "sums/quadrature.hpp"

#include <numbers>

namespace kernreg {
namespace {

constexpr int count = Quadrature::nodesPerCell;

struct Rule {
  std::array<double, count> nodes{};
  // lagrange[q][j] is the coefficient of tʲ in the polynomial that is 1 at node q and 0 at the others.
  std::array<std::array<double, count>, count> lagrange{};
};

constexpr Rule chebyshev = [] {
  Rule rule;
  for (int q = 0; q < count; ++q) {
    rule.nodes[q] = sine(std::numbers::pi * ((q + 0.5) / count - 0.5));
  }
  for (int q = 0; q < count; ++q) {
    auto& polynomial = rule.lagrange[q];
    polynomial[0] = 1;
    for (const double root : rule.nodes) {
      if (root == rule.nodes[q]) continue;
      for (int j = count - 1; j >= 0; --j) {
        polynomial[j] = ((j > 0 ? polynomial[j - 1] : 0) - root * polynomial[j]) / (rule.nodes[q] - root);
      }
    }
  }
  return rule;
}();

}  // namespace

void Quadrature::gather(const KernelSums& kernelSums, Window window, double nearestSquared, Range range,
                        FunctionRef<bool(Frame)> isSmoothOn) {
  cells.clear();
  offsets.clear();
  masses.clear();

  const auto addCell = [&](Frame cell, std::span<const Mass> moments) {
    std::array<Mass, count> weighted;
    weighCell(kernelSums.kernel(), window, nearestSquared, cell, moments, weighted);
    cells.push_back(cell);
    for (int q = 0; q < count; ++q) {
      Mass mass{};
      for (int j = 0; j < count; ++j) mass += chebyshev.lagrange[q][j] * weighted[j];
      offsets.push_back(cell.centre - window.centre + cell.halfWidth * chebyshev.nodes[q]);
      masses.push_back(mass);
    }
  };

  const auto addPoints = [&](Range points) {
    const Tree& tree = kernelSums.tree();
    forEachWeight(kernelSums.kernel(), window, nearestSquared, tree.x(), points,
                  [&](std::size_t first, Values weights) {
                    for (std::size_t i = 0; i < weights.size(); ++i) {
                      offsets.push_back(tree.x()[first + i] - window.centre);
                      masses.push_back(weights[i] * tree.masses()[first + i]);
                    }
                  });
  };

  const auto isNarrowEnough = [&](Frame cell) {
    return cell.halfWidth <= kernelSums.widestCell() * window.h && isSmoothOn(cell);
  };
  kernelSums.visit(
      window, range,
      {kernelSums.order(), !kernelSums.kernel().isCompact(), isNarrowEnough, addCell, addPoints});
}

}  // namespace kernreg
