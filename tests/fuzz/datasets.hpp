#pragma once

#include <cstdio>
#include <cstdlib>

#include "columns.hpp"
#include "multivariate/data/dataset.hpp"
#include "multivariate/regression/options.hpp"
#include "numerics/extent.hpp"

namespace kernreg {

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", promise);
  std::abort();
}

inline bool allFinite(Values values) {
  return values.empty() || !std::isnan(extentOf(values).min);
}

inline Table drawTable(FuzzedDataProvider& input, int rows, int columns) {
  Table x(rows, columns);
  for (int j = 0; j < columns; ++j) std::ranges::copy(drawColumn(input, rows), x.column(j).begin());
  return x;
}

// To turn a finding into a test, run the target on it with KERNREG_SHOW set.
inline void show(const char* name, Values values) {
  if (std::getenv("KERNREG_SHOW") == nullptr) return;
  std::fprintf(stderr, "%s: [", name);
  for (const double value : values) std::fprintf(stderr, "%.17g, ", value);
  std::fprintf(stderr, "]\n");
}

inline Dataset drawDataset(FuzzedDataProvider& input, int rows, int columns) {
  Dataset data{
      std::vector<std::string>(columns, "x"), drawTable(input, rows, columns), drawColumn(input, rows), {}};
  if (input.ConsumeBool()) data.weights = drawColumn(input, rows);
  for (int j = 0; j < columns; ++j) show("x", data.x.column(j));
  show("y", data.y);
  show("weights", data.weights);
  return usableRows(std::move(data));
}

// A length from far below a column's range to far above it.
inline double drawLength(FuzzedDataProvider& input, Values column) {
  const double range = extentOf(column).length();
  const double share = input.PickValueInArray({0.1, 0.3, 0.02, 1e-3, 1e-9, 3.0, 1e6});
  return std::clamp(share * (range > 0 ? range : 1), 1e-300, 1e300);
}

// The first column is always continuous.
inline std::vector<multivariate::ColumnType> drawTypes(FuzzedDataProvider& input, int columns) {
  using enum multivariate::ColumnType;
  std::vector<multivariate::ColumnType> types(columns, continuous);
  for (int j = 1; j < columns; ++j)
    types[j] = input.PickValueInArray({continuous, continuous, unordered, ordered});
  return types;
}

}  // namespace kernreg
