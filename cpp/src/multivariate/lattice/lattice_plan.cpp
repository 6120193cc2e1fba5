// Costs are rough nanoseconds. They only choose between ways that give the same answer.

#include "multivariate/lattice/lattice_plan.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/random.hpp"

namespace kernreg::multivariate {
namespace {

// A B-spline lets through (ωδ/(2π − ωδ))^order of frequency ω as an alias, and a Gaussian has e^(−ω²/2) of
// it. These spacings δ keep the product near 10⁻¹², and the fine ones near 10⁻¹⁵. A low order is quicker to
// fill, a high one to read.
struct Spacing {
  int order;
  double spacing;
  double fineSpacing;
};
constexpr Spacing spacings[] = {{8, 0.095, 0.04}, {10, 0.155, 0.075}, {16, 0.29, 0.18}};
// Fourth powers, at degree 2, are richer in high frequencies.
constexpr double quadraticRefinement = 0.85;

// Beyond so many bandwidths a Gaussian is below 10⁻¹⁵ of its peak, and 10⁻²¹.
constexpr double usualReach = 8.5;
constexpr double fineReach = 10;

constexpr double maxNodes = 8e6;
constexpr double vectorOperation = 0.4;

double directCost(const Sample& sample, const Smoothing& smoothing, const Table& locations, RowIndices wanted,
                  Resolution resolution) {
  constexpr int sampled = 400;
  Random random(1);
  QueryDistance query(sample);

  int near = 0;
  for (int draw = 0; draw < sampled; ++draw) {
    const std::uint32_t location = wanted[random.below(wanted.size())];
    query.place(smoothing.window, locations.row(location));
    const std::size_t row = random.below(sample.size() - 1);
    const Double2 away = query.offsetToRows(sample.data.x, row) + query.mismatchToRows(sample.data.x, row);
    near += away[0] < 100;
  }
  const auto rows = static_cast<double>(sample.size());
  const double perRow = smoothing.degree == 2 ? 6 * sample.continuous : 6;
  // All the locations share the tree. Where a fine lattice is tried, some are likely to need it anyway.
  const double tree = resolution == Resolution::fine ? 0 : 50 * rows / static_cast<double>(locations.rows());
  return static_cast<double>(wanted.size()) * (1000 + perRow * rows * near / sampled + tree);
}

double latticeCost(const LatticePlan& plan, double rows, double locations, int powers,
                   const std::optional<GridShape>& grid) {
  const int axes = static_cast<int>(plan.axes.size());
  std::vector<double> nodes;
  std::vector<double> widths;
  double allNodes = 1;
  for (int a = 0; a < axes; ++a) {
    nodes.push_back(Lattice::nodesFor(plan.axes[a].extent, plan.axes[a].spacing, plan.order));
    widths.push_back(std::min(nodes[a], 2 * plan.kernels[a].reach / plan.axes[a].spacing));
    allNodes *= nodes[a];
  }
  if (!(allNodes <= maxNodes)) return infinity;

  const double fill =
      allNodes + rows * vectorOperation * (integerPower(plan.order, axes) + axes * square(plan.order) / 4.0);
  if (grid) {
    const double lines = locations / static_cast<double>(grid->width);
    const double planes = axes == 3 ? powers : 1;
    const double read =
        allNodes + planes * (lines * widths[axes - 2] * nodes[axes - 1] + 2 * locations * widths[axes - 1]);
    return fill + vectorOperation * powers * read + 200 * locations;
  }
  double read = axes == 3 ? widths[0] * widths[1] * nodes[2] : axes == 2 ? widths[0] * widths[1] : widths[0];
  for (const double width : widths) read += width * plan.order;
  return fill + locations * (vectorOperation * powers * read + 300);
}

// Held columns first, so that they are summed once.
std::vector<int> axisOrder(int continuous, const std::optional<GridShape>& grid) {
  std::vector<int> columns;
  for (int j = 0; j < continuous; ++j) {
    if (!grid || (j != grid->across && j != grid->down)) columns.push_back(j);
  }
  if (grid) columns.insert(columns.end(), {grid->down, grid->across});
  return columns;
}

}  // namespace

std::optional<LatticePlan> planLattice(const Sample& sample, std::span<const Extent> extents,
                                       const Smoothing& smoothing, const Table& locations, RowIndices wanted,
                                       const std::optional<GridShape>& grid, Resolution resolution) {
  LatticePlan plan;
  plan.resolution = resolution;
  for (const int j : axisOrder(sample.continuous, grid)) {
    const double bandwidth = 1 / smoothing.window.inverseBandwidth[j];
    const double reach = bandwidth * (resolution == Resolution::fine ? fineReach : usualReach);
    const Extent asked = extentOf(take(locations.column(j), wanted));
    const Extent extent{std::max(extents[j].min, asked.min - reach),
                        std::min(extents[j].max, asked.max + reach)};
    if (!(extent.length() > 0)) return {};
    plan.axes.push_back({j, extent});
    // A window wider than the data still needs their spread resolved, for the slope.
    plan.kernels.push_back({bandwidth, std::min(bandwidth, extent.length() / 4), reach});
  }

  std::optional<LatticePlan> best;
  double minCost = directCost(sample, smoothing, locations, wanted, resolution);
  const auto consider = [&](int order) {
    plan.order = order;
    const double cost = latticeCost(plan, static_cast<double>(sample.size()),
                                    static_cast<double>(grid ? locations.rows() : wanted.size()),
                                    maxPowerFor(smoothing.degree) + 1, grid);
    if (cost < minCost) {
      minCost = cost;
      best = plan;
    }
  };

  // Rows that are nodes already fall on a lattice as they are, if it starts on one of them.
  if (!sample.nodeSpacings.empty()) {
    for (LatticeAxis& axis : plan.axes) {
      const double first = extents[axis.column].min;
      axis.spacing = sample.nodeSpacings[axis.column];
      axis.extent.min = first + std::floor((axis.extent.min - first) / axis.spacing) * axis.spacing;
    }
    consider(2);
    return best;
  }
  for (const auto& [order, usualSpacing, fineSpacing] : spacings) {
    const double spacing = resolution == Resolution::fine ? fineSpacing : usualSpacing;
    for (std::size_t a = 0; a < plan.axes.size(); ++a) {
      plan.axes[a].spacing =
          plan.kernels[a].unit * spacing * (smoothing.degree == 2 ? quadraticRefinement : 1);
    }
    consider(order);
  }
  return best;
}

}  // namespace kernreg::multivariate
