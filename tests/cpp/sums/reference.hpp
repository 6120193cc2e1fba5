#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "data/sample.hpp"
#include "kernels/kernel.hpp"
#include "kernreg/kernreg.hpp"
#include "numerics/random.hpp"

// Seeded rows, and the textbook local polynomial in long double.
namespace kernreg::testing {

struct OwnedRows {
  std::vector<double> x;
  std::vector<double> y;
  // The length of x that holds the bulk of the rows.
  double unit = 1;

  Sample sample() const { return {Column(Values(x)), Column(Values(y))}; }
  operator Rows() const { return {x, y}; }
};

inline OwnedRows makeRows(const std::string& shape, int n) {
  Random random(n);
  OwnedRows rows;
  for (int i = 0; i < n; ++i) {
    double x = random.uniform();
    if (shape == "skewed") x = std::exp(random.normal()) / 8;
    if (shape == "tied") x = std::floor(x * 30) / 29;
    if (shape == "clustered") x = std::floor(x * 4) / 3 + 0.02 * random.normal();
    rows.y.push_back(std::sin(7 * x) + 0.3 * random.normal());
    rows.x.push_back(shape == "timestamps" ? 1.7e12 + std::round(1e6 * x) : x);
  }
  if (shape == "timestamps") rows.unit = 1e6;
  if (shape == "one far x") rows.x[n / 2] = 1e7;
  return rows;
}

// NaN if the local problem is ill conditioned, and no value is promised.
inline double referenceFit(const OwnedRows& rows, const Kernel& kernel, int degree, double x0, double h) {
  const int size = degree + 1;
  std::array<std::array<long double, 5>, 4> system{};
  for (std::size_t i = 0; i < rows.x.size(); ++i) {
    const long double u = (static_cast<long double>(rows.x[i]) - x0) / h;
    const long double weight = std::abs(u) < 30 ? kernel(static_cast<double>(u)) : 0;
    for (int j = 0; j < size && weight != 0; ++j) {
      const long double term = weight * integerPower(u, j);
      for (int k = 0; k < size; ++k) system[j][k] += term * integerPower(u, k);
      system[j][size] += term * rows.y[i];
    }
  }
  const auto original = system;
  for (int pivot = 0; pivot < size; ++pivot) {
    if (!(system[pivot][pivot] > 1e-4 * original[pivot][pivot])) return notANumber;
    for (int row = 0; row < size; ++row) {
      const long double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
      for (int k = 0; k <= size; ++k) system[row][k] -= factor * system[pivot][k];
    }
  }
  return static_cast<double>(system[0][size] / system[0][0]);
}

}  // namespace kernreg::testing
