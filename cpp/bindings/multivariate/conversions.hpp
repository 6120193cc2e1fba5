#pragma once

#include <optional>
#include <vector>

#include "bindings/common/arrays.hpp"
#include "multivariate/data/dataset.hpp"
#include "multivariate/regression/options.hpp"

// Tables and options, as web/src/multivariate/ hands them over.
namespace kernreg::bindings {

// Float64Array[], of equal lengths.
using Columns = Typed<struct ColumnsTag>;
using Data = Typed<struct DataTag>;
using RegressionSettings = Typed<struct RegressionSettingsTag>;

Table toTable(const emscripten::val& columns);
Columns toColumns(const Table& table);

// The usable rows.
Dataset toDataset(const Data& data);

std::vector<multivariate::ColumnType> toColumnTypes(const emscripten::val& list);
Family toFamily(const emscripten::val& name);
IntervalOptions toIntervalOptions(double level, bool prediction, bool correctBias = true);
multivariate::RegressionOptions toRegressionOptions(const emscripten::val& settings);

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

}  // namespace kernreg::bindings
