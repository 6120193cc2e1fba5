#include "multivariate/lattice/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg::multivariate {
namespace {

constexpr int maxOrder = 16;
// Shares are worked out for this many rows at a time, two to a vector.
constexpr std::size_t batchSize = 128;

// The pieces of a cardinal B-spline: a row at t in [−½, ½] from the middle of its cell gives node k the
// share Σ pieces[k][power] t^power.
using Pieces = std::array<std::array<double, maxOrder>, maxOrder>;

// The Cox–de Boor recurrence, on polynomials in t.
Pieces splinePieces(int finalOrder) {
  Pieces pieces{{{1}}};
  for (int order = 2; order <= finalOrder; ++order) {
    for (int k = order - 1; k >= 0; --k) {
      const auto same = pieces[k];
      const auto before = k > 0 ? pieces[k - 1] : Pieces::value_type{};
      for (int power = 0; power < order; ++power) {
        const double rising = power > 0 ? before[power - 1] - same[power - 1] : 0;
        pieces[k][power] =
            ((order - k - 0.5) * before[power] + (k + 0.5) * same[power] + rising) / (order - 1);
      }
    }
  }
  return pieces;
}

using BatchColumn = std::array<double, batchSize>;

// Some rows on their way to the lattice.
template <int Order, int Axes>
struct Batch {
  std::size_t size = 0;
  // The index of each row's first node, or −1 outside the lattice, plus `roundingShift`.
  BatchColumn corners;
  std::array<std::array<BatchColumn, Order>, Axes> shares;

  std::int32_t corner(std::size_t i) const {
    return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(corners[i]));
  }

  [[gnu::always_inline]] void locate(int a, const LatticeAxis& axis, const double* x, BatchColumn& t) {
    const Double2 min = splat(axis.extent.min);
    const Double2 max = splat(axis.extent.max);
    const Double2 perSpacing = splat(1 / axis.spacing);
    const Double2 nodes = splat(axis.nodes);
    for (std::size_t i = 0, rows = size; i < rows; i += 2) {
      const Double2 at = i + 1 < rows ? load2(x + i) : splat(x[i]);
      const Double2 fromMiddle = (at - min) * perSpacing - 0.5;
      const Double2 cell = (fromMiddle + roundingShift) - roundingShift;
      const Double2 index = a == 0 ? cell : (load2(&corners[i]) - roundingShift) * nodes + cell;
      const Int64x2 inside = (at >= min) & (at <= max) & (index >= 0);
      store2(&corners[i], (inside ? index : splat(-1)) + roundingShift);
      store2(&t[i], fromMiddle - cell);
    }
  }

  // Piece Order − 1 − k is piece k at −t, so one even and one odd part give both.
  void share(int a, const Pieces& pieces, const BatchColumn& ts) {
    const std::size_t rows = size;
    for (int k = 0; k < Order / 2; ++k) {
      std::array<Double2, Order> coefficients;
      for (int power = 0; power < Order; ++power) coefficients[power] = splat(pieces[k][power]);
      for (std::size_t i = 0; i < rows; i += 2) {
        const Double2 t = load2(&ts[i]);
        Double2 even = coefficients[Order - 2];
        Double2 odd = coefficients[Order - 1];
#pragma GCC unroll 8
        for (int power = Order - 4; power >= 0; power -= 2) {
          even = even * (t * t) + coefficients[power];
          odd = odd * (t * t) + coefficients[power + 1];
        }
        store2(&shares[a][k][i], even + t * odd);
        store2(&shares[a][Order - 1 - k][i], even - t * odd);
      }
    }
  }

  void deposit(std::size_t i, Mass mass, Mass* corner, int planeStride, int lineStride) const {
    std::array<Mass, Order> line;
#pragma GCC unroll 16
    for (int k = 0; k < Order; ++k) line[k] = mass * shares[Axes - 1][k][i];
    for (int plane = 0; plane < (Axes > 2 ? Order : 1); ++plane) {
      Mass* target = corner + plane * planeStride;
      for (int across = 0; across < (Axes > 1 ? Order : 1); ++across, target += lineStride) {
        double share = 1;
        if constexpr (Axes > 1) share = shares[Axes - 2][across][i];
        if constexpr (Axes > 2) share *= shares[0][plane][i];
#pragma GCC unroll 16
        for (int k = 0; k < Order; ++k) target[k] += line[k] * share;
      }
    }
  }
};

template <int Order, int Axes>
void spreadRows(const Sample& sample, Values weights, std::span<const LatticeAxis> axes, Mass* masses) {
  const Pieces pieces = splinePieces(Order);
  const int lineStride = axes.back().nodes;
  const int planeStride = Axes > 2 ? axes[1].nodes * lineStride : 0;
  const double centre = sample.centre;
  Batch<Order, Axes> batch;
  for (std::size_t first = 0; first < sample.size(); first += batchSize) {
    const std::size_t size = batch.size = std::min(batchSize, sample.size() - first);

#pragma GCC unroll 3
    for (int a = 0; a < Axes; ++a) {
      BatchColumn t;
      batch.locate(a, axes[a], &sample.data.x.column(axes[a].column)[first], t);
      batch.share(a, pieces, t);
    }
    const double* y = &sample.data.y[first];
    for (std::size_t i = 0; i < size; ++i) {
      const std::int32_t corner = batch.corner(i);
      if (corner < 0) continue;
      Mass mass(1, y[i] - centre);
      if (!weights.empty()) mass *= weights[first + i];
      batch.deposit(i, mass, masses + corner, planeStride, lineStride);
    }
  }
}

template <int Order>
constexpr std::array spreadersByAxes{spreadRows<Order, 1>, spreadRows<Order, 2>, spreadRows<Order, 3>};

}  // namespace

// A row at the very end starts a cell of its own, and rounding may add one more.
double Lattice::nodesFor(const Extent& extent, double spacing, int order) {
  return std::floor(extent.length() / spacing) + 1 + order;
}

Lattice::Lattice(const Sample& sample, Values weights, std::vector<LatticeAxis> axes, int order)
    : axes_(std::move(axes)), order_(order) {
  std::size_t size = 1;
  for (LatticeAxis& axis : axes_) {
    axis.nodes = static_cast<int>(nodesFor(axis.extent, axis.spacing, order));
    size *= axis.nodes;
  }
  masses_ = Buffer<Mass>(size, Mass{});
  const auto& spreaders = order == 2    ? spreadersByAxes<2>
                          : order == 8  ? spreadersByAxes<8>
                          : order == 10 ? spreadersByAxes<10>
                                        : spreadersByAxes<16>;
  spreaders[axes_.size() - 1](sample, weights, axes_, masses_.data());
}

}  // namespace kernreg::multivariate
