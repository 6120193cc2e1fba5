#pragma once

#include <cstdint>

#include "numerics/buffer.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg {

using Indices = Buffer<std::uint32_t>;

struct Sorted {
  Column values;
  // values[i] was at order[i]. Equal values keep their order.
  Indices order;
};

// A bucket sort: linear time whatever the distribution. Fails on values that are not finite.
Sorted sortWithOrder(Values values);

// values[order[0]], values[order[1]], …
Column gather(Values values, std::span<const std::uint32_t> order);

// Those of the rows 0 … count − 1 that pass a test, which is put to each in turn.
Indices rowsWhere(std::size_t count, FunctionRef<bool(std::size_t)> test);

// The quantile that interpolates between order statistics (R's default), in linear time. With
// `frequencies`, each value counts that many times.
double quantile(Values values, double probability, Values frequencies = {});

// Of values that are already in order, without interpolating.
inline double interquartileRangeOfSorted(Values sorted) {
  return sorted[3 * sorted.size() / 4] - sorted[sorted.size() / 4];
}

inline double median(Values values, Values frequencies = {}) {
  return quantile(values, 0.5, frequencies);
}

}  // namespace kernreg
