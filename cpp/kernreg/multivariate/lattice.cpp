#include "kernreg/multivariate/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg {
namespace {

// The pieces of a cardinal B-spline: a row at t in [−½, ½] from the middle of its cell gives node k the
// share piece[k](t). Piece Order − 1 − k is piece k at −t, so half of them are kept, as pairs of an even
// and an odd coefficient.
template <int Order>
struct Spline {
  static constexpr int half = Order / 2;

  static constexpr auto coefficients = [] {
    // The Cox–de Boor recurrence, on polynomials in t.
    std::array<std::array<double, Order + 1>, Order + 1> pieces{{{1}}};
    for (int order = 2; order <= Order; ++order) {
      for (int k = order - 1; k >= 0; --k) {
        const auto same = pieces[k];
        const auto before = k > 0 ? pieces[k - 1] : pieces[Order];
        for (int power = 0; power < order; ++power) {
          const double rising = power > 0 ? before[power - 1] - same[power - 1] : 0;
          pieces[k][power] =
              ((order - k - 0.5) * before[power] + (k + 0.5) * same[power] + rising) / (order - 1);
        }
      }
    }
    std::array<std::array<std::array<double, 2>, half>, half> paired{};
    for (int k = 0; k < half; ++k) {
      for (int m = 0; m < half; ++m) paired[k][m] = {pieces[k][2 * m], pieces[k][2 * m + 1]};
    }
    return paired;
  }();

  [[gnu::always_inline]] static void share(double t, std::array<double, Order>& shares) {
    const Pair squared = both(t * t);
#pragma GCC unroll 8
    for (int k = 0; k < half; ++k) {
      Pair parts = loadPair(coefficients[k][half - 1].data());
#pragma GCC unroll 8
      for (int m = half - 2; m >= 0; --m) parts = parts * squared + loadPair(coefficients[k][m].data());
      shares[k] = parts[0] + t * parts[1];
      shares[Order - 1 - k] = parts[0] - t * parts[1];
    }
  }
};

template <int Order, int Axes>
void spreadRows(const Sample& sample, Values weights, std::span<const LatticeAxis> axes, Pair* masses) {
  std::array<const double*, Axes> columns;
  std::array<Extent, Axes> extents;
  std::array<double, Axes> perSpacing;
  std::array<int, Axes> nodes;
  for (int a = 0; a < Axes; ++a) {
    columns[a] = sample.data.x.column(axes[a].column).data();
    extents[a] = axes[a].extent;
    perSpacing[a] = 1 / axes[a].spacing;
    nodes[a] = axes[a].nodes;
  }
  const double* y = sample.data.y.data();
  const double centre = sample.centre;

  for (std::size_t row = 0, size = sample.size(); row < size; ++row) {
    std::array<std::array<double, Order>, Axes> shares;
    int corner = 0;
    bool inside = true;
#pragma GCC unroll 3
    for (int a = 0; a < Axes; ++a) {
      const double x = columns[a][row];
      inside = inside && x >= extents[a].least && x <= extents[a].most;
      if (!inside) break;
      const double fromMiddle = (x - extents[a].least) * perSpacing[a] - 0.5;
      const int cell = nearestInteger(fromMiddle);
      Spline<Order>::share(fromMiddle - cell, shares[a]);
      corner = corner * nodes[a] + cell;
    }
    if (!inside) continue;

    const double weight = weights.empty() ? 1 : weights[row];
    const Pair mass{weight, weight * (y[row] - centre)};
    std::array<Pair, Order> line;
#pragma GCC unroll 16
    for (int k = 0; k < Order; ++k) line[k] = mass * shares[Axes - 1][k];

    for (int plane = 0; plane < (Axes > 2 ? Order : 1); ++plane) {
      for (int across = 0; across < (Axes > 1 ? Order : 1); ++across) {
        Pair* target = masses + corner;
        double share = 1;
        if constexpr (Axes > 1) {
          target += (plane * nodes[Axes - 2] + across) * nodes[Axes - 1];
          share = Axes > 2 ? shares[0][plane] * shares[1][across] : shares[0][across];
        }
#pragma GCC unroll 16
        for (int k = 0; k < Order; ++k) target[k] += line[k] * share;
      }
    }
  }
}

template <int Order>
constexpr std::array spreadersByAxes{spreadRows<Order, 1>, spreadRows<Order, 2>, spreadRows<Order, 3>};

}  // namespace

// A row at the very end starts a cell of its own, and rounding may add one more.
double Lattice::nodesFor(const Extent& extent, double spacing, int order) {
  return std::floor(extent.width() / spacing) + 1 + order;
}

Lattice::Lattice(const Sample& sample, Values weights, std::vector<LatticeAxis> axes, int order)
    : axes_(std::move(axes)), order_(order) {
  std::size_t size = 1;
  for (LatticeAxis& axis : axes_) {
    axis.nodes = static_cast<int>(nodesFor(axis.extent, axis.spacing, order));
    size *= axis.nodes;
  }
  masses_ = Buffer<Pair>(size, Pair{});
  const auto& spreaders = order == 2    ? spreadersByAxes<2>
                          : order == 10 ? spreadersByAxes<10>
                                        : spreadersByAxes<16>;
  spreaders[axes_.size() - 1](sample, weights, axes_, masses_.data());
}

Sample binLinearly(const Sample& sample, std::span<const Extent> extents, std::span<const int> bins) {
  std::vector<LatticeAxis> axes;
  for (int j = 0; j < sample.columns(); ++j) {
    const double width = extents[j].width();
    axes.push_back({j, extents[j], width > 0 ? width / (bins[j] - 1) : 1});
  }
  const Lattice lattice(sample, sample.data.weights, axes, 2);

  // Rounding hands a node beside an occupied one a share near 10⁻¹⁶, which is no row.
  const double leastWeight = sample.data.weights.empty() ? 1 : extentOf(sample.data.weights).least;
  const auto isOccupied = [&](Pair mass) { return mass[0] > 1e-12 * leastWeight; };
  const auto size = static_cast<std::size_t>(std::ranges::count_if(lattice.masses(), isOccupied));
  Dataset nodes{sample.data.names, Table(size, sample.columns()), Column(size), Column(size)};
  std::size_t row = 0;
  for (std::size_t index = 0; index < lattice.masses().size(); ++index) {
    const Pair mass = lattice.masses()[index];
    if (!isOccupied(mass)) continue;
    std::size_t rest = index;
    for (int j = sample.columns() - 1; j >= 0; --j) {
      const LatticeAxis& axis = lattice.axes()[j];
      const double node = axis.extent.least + static_cast<double>(rest % axis.nodes) * axis.spacing;
      nodes.x(row, j) = std::min(node, axis.extent.most);
      rest /= axis.nodes;
    }
    nodes.weights[row] = mass[0];
    nodes.y[row++] = sample.centre + mass[1] / mass[0];
  }
  return {std::move(nodes), sample.continuous, sample.farthest, true, sample.centre};
}

}  // namespace kernreg
