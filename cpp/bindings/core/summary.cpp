#include "kernreg/summary/summary.hpp"

#include <emscripten/bind.h>

#include <cstring>

#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"

namespace kernreg::bindings {
namespace {

constexpr std::size_t valuesPerCell = 32;
static_assert(sizeof(CellRecord) == valuesPerCell * sizeof(double), "The stored form fixes the layout.");

std::unique_ptr<Summary> createSummary(double resolution, bool frequency) {
  return std::make_unique<Summary>(resolution, frequency ? WeightType::frequency : WeightType::relative);
}

// Both additions return the rows that the summary now holds.
double addRows(Summary& summary, const SampleData& data) {
  summary.add(toColumn(data.x), toColumn(data.y), toColumn(data.weights));
  return summary.cells().rows();
}

double addCells(Summary& summary, const Float64Array& cells) {
  const Column values = toColumn(cells);
  Buffer<CellRecord> records(values.size() / valuesPerCell);
  std::memcpy(static_cast<void*>(records.data()), values.data(), records.size() * sizeof(CellRecord));
  summary.add(records);
  return summary.cells().rows();
}

Float64Array cellsOf(Summary& summary) {
  const Buffer<CellRecord> records = summary.cells().records();
  return toFloat64Array({reinterpret_cast<const double*>(records.data()), records.size() * valuesPerCell});
}

Float64Array meansOf(Summary& summary) {
  return toFloat64Array(summary.means());
}

double sizeOf(Summary& summary) {
  return static_cast<double>(summary.cells().size());
}

CurveData smoothSummary(Summary& summary, const CurveRequest& request) {
  return toCurveData(summary.smooth(Options(request), toLocations(request)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(summary) {
  emscripten::class_<Summary>("Summary")
      .function("addRows", guarded<addRows>)
      .function("addCells", guarded<addCells>)
      .function("cells", guarded<cellsOf>)
      .function("means", guarded<meansOf>)
      .function("size", &sizeOf)
      .function("smooth", guarded<smoothSummary>);
  emscripten::function("createSummary", guarded<createSummary>);
}

}  // namespace kernreg::bindings
