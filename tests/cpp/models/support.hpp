#pragma once

#include <cmath>
#include <vector>

#include "multivariate/data/dataset.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/random.hpp"

// Three correlated columns, with uneven weights of mean 1 if the number of rows is even.
inline kernreg::Dataset simulate(std::size_t rows) {
  kernreg::Random random(7);
  kernreg::Dataset data{{"a", "b", "c"}, {rows, 3}, kernreg::Column(rows), kernreg::Column(rows)};
  for (std::size_t i = 0; i < rows; ++i) {
    const double shared = random.normal();
    for (int j = 0; j < 3; ++j) data.x(i, j) = 0.8 * shared + 0.6 * random.normal();
    data.y[i] = std::sin(2 * data.x(i, 0)) + data.x(i, 1) + 0.3 * random.normal();
    data.weights[i] = i % 2 == 0 ? 0.5 : 1.5;
  }
  return data;
}

inline double centralDifference(kernreg::FunctionRef<double(const std::vector<double>&)> f,
                                std::vector<double> at, std::size_t k) {
  constexpr double step = 1e-5;
  at[k] += step;
  const double above = f(at);
  at[k] -= 2 * step;
  return (above - f(at)) / (2 * step);
}
