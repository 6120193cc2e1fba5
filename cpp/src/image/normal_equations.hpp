#pragma once

#include <array>

#include "image/lanes.hpp"

// The least-squares sums of a polynomial in (u, v), for `Count` planes that share their weights.
// Every loop here has fixed bounds and is unrolled, which keeps the sums in registers.
namespace kernreg::image {

// Along one row of a window: Σ w uⁱ, and Σ w uⁱ z for each plane z.
template <int Degree, int Count>
struct RowSums {
  Lanes weights[2 * Degree + 1] = {};
  Lanes values[Count][Degree + 1] = {};

  void add(Lanes weight, Lanes u, const std::array<Lanes, Count>& sample) {
#pragma GCC unroll 5
    for (int i = 0; i <= 2 * Degree; ++i) {
      weights[i] += weight;
#pragma GCC unroll 4
      for (int plane = 0; plane < Count; ++plane) {
        if (i <= Degree) values[plane][i] += weight * sample[plane];
      }
      weight *= u;
    }
  }
};

// Over a whole window: Σ w uⁱ vʲ, and Σ w uⁱ vʲ z.
template <int Degree, int Count>
class NormalEquations {
 public:
  void add(const RowSums<Degree, Count>& row, float v) {
    float power = 1;
#pragma GCC unroll 5
    for (int j = 0; j <= 2 * Degree; ++j) {
#pragma GCC unroll 5
      for (int i = 0; i <= 2 * Degree; ++i) {
        if (i + j <= 2 * Degree) weights_[i][j] += power * row.weights[i];
#pragma GCC unroll 4
        for (int plane = 0; plane < Count; ++plane) {
          if (i + j <= Degree) values_[plane][i][j] += power * row.values[plane][i];
        }
      }
      power *= v;
    }
  }

  // Each plane's constant term: 0 where the window holds no weight.
  std::array<Lanes, Count> solve(float ridge) const {
    Lanes system[terms][terms + Count];
    for (int row = 0; row < terms; ++row) {
      const auto [i, j] = basis[row];
      for (int k = row; k < terms; ++k) system[row][k] = weights_[i + basis[k].u][j + basis[k].v];
      for (int plane = 0; plane < Count; ++plane) system[row][terms + plane] = values_[plane][i][j];
      if (row > 0) system[row][row] += ridge + roundingGuard * system[row][row];
    }
    // Eliminating from the last term upwards leaves the constant alone, with nothing to substitute back.
    for (int last = terms - 1; last > 0; --last) {
      const Lanes inversePivot = 1 / system[last][last];
      for (int row = 0; row < last; ++row) {
        const Lanes factor = system[row][last] * inversePivot;
        for (int k = row; k < last; ++k) system[row][k] -= factor * system[k][last];
        for (int k = terms; k < terms + Count; ++k) system[row][k] -= factor * system[last][k];
      }
    }
    std::array<Lanes, Count> constants;
    for (int plane = 0; plane < Count; ++plane) {
      constants[plane] = system[0][terms + plane] / atLeast(system[0][0], minWeight);
    }
    return constants;
  }

 private:
  struct Powers {
    int u;
    int v;
  };
  static constexpr Powers basis[] = {{0, 0}, {1, 0}, {0, 1}, {2, 0}, {1, 1}, {0, 2}};
  static constexpr int terms = (Degree + 1) * (Degree + 2) / 2;
  // Keeps a pivot above its own rounding error where the samples lie on a line.
  static constexpr float roundingGuard = 2e-6F;
  static constexpr float minWeight = 1e-9F;

  Lanes weights_[2 * Degree + 1][2 * Degree + 1] = {};
  Lanes values_[Count][Degree + 1][Degree + 1] = {};
};

}  // namespace kernreg::image
