#include "bindings/multivariate/tables.hpp"

#include <emscripten/bind.h>

namespace kernreg::bindings {

using emscripten::val;

Table toTable(const Columns& columns) {
  const int count = columns["length"].as<int>();
  const std::size_t rows = count == 0 ? 0 : columns[0]["length"].as<std::size_t>();
  checkCells(rows, count);
  Table table(rows, count);
  for (int j = 0; j < count; ++j) {
    val(emscripten::typed_memory_view(table.rows(), table.column(j).data())).call<void>("set", columns[j]);
  }
  return table;
}

Columns toColumns(const Table& table) {
  Columns columns(val::array());
  for (int j = 0; j < table.columns(); ++j) columns.set(j, toTypedArray(table.column(j)));
  return columns;
}

Dataset toDataset(const Data& data) {
  return usableRows({
      .names = emscripten::vecFromJSArray<std::string>(data["names"]),
      .x = toTable(Columns(data["x"])),
      .y = toColumn(data["y"]),
      .weights = toColumn(data["weights"]),
  });
}

EMSCRIPTEN_BINDINGS(tables) {
  emscripten::register_type<Columns>("Float64Array[]");
  emscripten::register_type<Data>(
      "{ names: string[]; x: Float64Array[]; y: Float64Array; weights?: Float64Array }");
}

}  // namespace kernreg::bindings
