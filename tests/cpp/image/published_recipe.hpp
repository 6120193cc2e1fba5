#pragma once

#include <cmath>
#include <cstdlib>
#include <vector>

#include "image/plain_fit.hpp"

// Iterative steering kernel regression as Takeda, Farsiu and Milanfar (2007) define it, with their settings
// for noise of deviation 25, in plain scalar code. The tests and the benchmark measure ours against it.
namespace reference {

// Extended by a reflection that does not repeat the edge pixel. Each side must exceed the window's radius.
template <class T>
struct Grid {
  int width;
  int height;
  std::vector<T> cells = std::vector<T>(static_cast<std::size_t>(width) * height);

  T& operator()(int x, int y) { return cells[y * width + x]; }
  const T& reflected(int x, int y) const { return cells[reflect(y, height) * width + reflect(x, width)]; }

  static int reflect(int i, int size) { return i < size ? std::abs(i) : 2 * size - 2 - i; }
};

struct Estimate {
  double value = 0;
  double slopeX = 0;
  double slopeY = 0;
};

struct SteeringMatrix {
  double xx = 1;
  double xy = 0;
  double yy = 1;
  // The square root of the determinant.
  double gamma = 1;
};

// A local quadratic at every pixel. Each sample is weighed by its own matrix.
inline Grid<Estimate> steeredFit(const Grid<Estimate>& input, const Grid<SteeringMatrix>& matrices, double h,
                                 int radius, double ridge) {
  const double scale = -0.5 / (h * h);
  Grid<Estimate> output{input.width, input.height};
  for (int y = 0; y < input.height; ++y) {
    for (int x = 0; x < input.width; ++x) {
      PlainFit fit(2);
      for (int v = -radius; v <= radius; ++v) {
        for (int u = -radius; u <= radius; ++u) {
          const SteeringMatrix& c = matrices.reflected(x + u, y + v);
          const double weight = c.gamma * std::exp(scale * (c.xx * u * u + 2 * c.xy * u * v + c.yy * v * v));
          fit.add(u, v, weight, input.reflected(x + u, y + v).value);
        }
      }
      const auto beta = fit.solve(ridge, ridge);
      output(x, y) = {beta[0], beta[1], beta[2]};
    }
  }
  return output;
}

// The share of each pixel that lies inside a disc, counted on a finer grid.
inline Grid<double> discCoverage(int radius) {
  constexpr int parts = 16;
  Grid<double> coverage{2 * radius + 1, 2 * radius + 1};
  for (int y = 0; y < parts * coverage.height; ++y) {
    for (int x = 0; x < parts * coverage.width; ++x) {
      const double distance = std::hypot((x + 0.5) / parts - radius - 0.5, (y + 0.5) / parts - radius - 0.5);
      if (distance <= radius) coverage(x / parts, y / parts) += 1.0 / (parts * parts);
    }
  }
  return coverage;
}

// From the sum of g gᵀ over an area, with the regulariser λ = 1 and the exponent α = ½.
inline SteeringMatrix steeringMatrix(double xx, double xy, double yy, double area) {
  const double spread = std::hypot((xx - yy) / 2, xy);
  const double s1 = std::sqrt((xx + yy) / 2 + spread);
  const double s2 = std::sqrt(std::fmax((xx + yy) / 2 - spread, 0));
  const double elongation = (s1 + 1) / (s2 + 1);
  const double gamma = std::sqrt((s1 * s2 + 1e-7) / area);
  const double across = gamma * elongation;
  const double along = gamma / elongation;
  const double angle = std::atan2(2 * xy, xx - yy) / 2;
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {across * c * c + along * s * s, (across - along) * c * s, across * s * s + along * c * c, gamma};
}

inline Grid<SteeringMatrix> steeringMatrices(const Grid<Estimate>& estimates, int radius) {
  Grid<double> coverage = discCoverage(radius);
  double area = 0;
  for (const double share : coverage.cells) area += share;
  Grid<SteeringMatrix> matrices{estimates.width, estimates.height};
  for (int y = 0; y < estimates.height; ++y) {
    for (int x = 0; x < estimates.width; ++x) {
      double xx = 0;
      double xy = 0;
      double yy = 0;
      for (int v = -radius; v <= radius; ++v) {
        for (int u = -radius; u <= radius; ++u) {
          const Estimate& neighbour = estimates.reflected(x + u, y + v);
          const double gx = coverage(u + radius, v + radius) * neighbour.slopeX;
          const double gy = coverage(u + radius, v + radius) * neighbour.slopeY;
          xx += gx * gx;
          xy += gx * gy;
          yy += gy * gy;
        }
      }
      matrices(x, y) = steeringMatrix(xx, xy, yy, area);
    }
  }
  return matrices;
}

inline std::vector<double> publishedRecipe(const Grid<double>& noisy, int passes = 11) {
  Grid<Estimate> estimates{noisy.width, noisy.height};
  for (std::size_t i = 0; i < noisy.cells.size(); ++i) estimates.cells[i].value = noisy.cells[i];

  // The pilot has round kernels, and only its slopes are kept.
  estimates = steeredFit(estimates, {noisy.width, noisy.height}, 0.5, 2, 0);
  for (std::size_t i = 0; i < noisy.cells.size(); ++i) estimates.cells[i].value = noisy.cells[i];

  for (int pass = 0; pass < passes; ++pass) {
    estimates = steeredFit(estimates, steeringMatrices(estimates, 5), 2.4, 10, 1e-7);
  }
  std::vector<double> values(noisy.cells.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = estimates.cells[i].value;
  return values;
}

}  // namespace reference
