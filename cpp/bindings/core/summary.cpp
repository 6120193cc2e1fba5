#include "summary/summary.hpp"

#include <emscripten/bind.h>

#include <cstring>

#include "bindings/common/guarded.hpp"
#include "bindings/core/held.hpp"
#include "bindings/core/requests.hpp"

namespace kernreg::bindings {
namespace {

constexpr std::size_t valuesPerCell = 32;
static_assert(sizeof(CellRecord) == valuesPerCell * sizeof(double), "The stored form fixes the layout.");

Address createSummary(double resolution, bool frequency) {
  return create<Summary>(resolution, frequency ? WeightType::frequency : WeightType::relative);
}

// Both additions return the rows that the summary now holds.
double addRows(Address address, const SampleData& data) {
  auto& summary = held<Summary>(address);
  summary.add(toColumn(data.x), toColumn(data.y), toColumn(data.weights));
  return summary.cells().rows();
}

double addCells(Address address, const Float64Array& cells) {
  auto& summary = held<Summary>(address);
  const Column values = toColumn(cells);
  Buffer<CellRecord> records(values.size() / valuesPerCell);
  std::memcpy(static_cast<void*>(records.data()), values.data(), records.size() * sizeof(CellRecord));
  summary.add(records);
  return summary.cells().rows();
}

Float64Array cellsOf(Address summary) {
  const Buffer<CellRecord> records = held<Summary>(summary).cells().records();
  return toFloat64Array({reinterpret_cast<const double*>(records.data()), records.size() * valuesPerCell});
}

Float64Array meansOf(Address summary) {
  return toFloat64Array(held<Summary>(summary).means());
}

double sizeOf(Address summary) {
  return static_cast<double>(held<Summary>(summary).cells().size());
}

CurveData smoothSummary(Address summary, const CurveRequest& request) {
  return toCurveData(held<Summary>(summary).smooth(Options(request), toLocations(request)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(summary) {
  emscripten::function("createSummary", guarded<createSummary>);
  emscripten::function("destroySummary", guarded<destroy<Summary>>);
  emscripten::function("addRows", guarded<addRows>);
  emscripten::function("addCells", guarded<addCells>);
  emscripten::function("cellsOf", guarded<cellsOf>);
  emscripten::function("meansOf", guarded<meansOf>);
  emscripten::function("sizeOf", guarded<sizeOf>);
  emscripten::function("smoothSummary", guarded<smoothSummary>);
}

}  // namespace kernreg::bindings
