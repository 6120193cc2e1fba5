#pragma once

#include <optional>
#include <vector>

#include "bindings/common/arrays.hpp"
#include "multivariate/regression/options.hpp"

// Options that have an entry for each column, or may be `undefined`.
namespace kernreg::bindings {

template <class T>
std::optional<T> toOptional(const emscripten::val& value) {
  return value.isUndefined() ? std::nullopt : std::optional(value.as<T>());
}

template <class T>
std::vector<std::optional<T>> toOptionals(const emscripten::val& list) {
  std::vector<std::optional<T>> values(list["length"].as<std::size_t>());
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = toOptional<T>(list[j]);
  return values;
}

inline std::vector<multivariate::ColumnType> toColumnTypes(const emscripten::val& list) {
  std::vector<multivariate::ColumnType> types;
  for (const double type : toColumn(list)) types.push_back(static_cast<multivariate::ColumnType>(type));
  return types;
}

}  // namespace kernreg::bindings
